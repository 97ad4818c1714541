import type { Paint } from '../../drawing/paint.js';
import { type Summary, summaryLine } from '../../drawing/words.js';
import { counted, someOf } from '../../format/text.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { shortAuthor } from '../../reasoning/policy.js';
import { NONE } from '../../reasoning/store/store.js';
import type { Move } from '../../reasoning/tables.js';
import { remoteNames, remotesSetUp } from '../../sharing/remotes.js';
import type { RemoteStanding } from '../../sharing/standing.js';
import { amountOf } from './exchange-lines.js';
import type { Session } from './session.js';
import type { Lines } from './verb.js';
import { newest, section } from './wording.js';

/** What `status` says of sharing. */
export interface SharingReport {
  /** The remotes that were set up; null where there is no remote at all. */
  remotes: RemoteStanding[] | null;
  /** What the latest merges brought. */
  added: { by: { who: string; events: number }[]; moves: (Summary & { who: string })[]; move_count: number } | null;
}

export async function sharingReport(
  session: Session,
  tree: Investigation,
  summarise: (move: Move) => Summary,
  most: number,
): Promise<SharingReport> {
  const config = session.repository?.config;
  if (!config || remoteNames(config).length === 0) return { remotes: null, added: null };
  if (remotesSetUp(config).length === 0) return { remotes: [], added: null };
  const { showNews, standingWithRemotes } = await import('../../sharing/standing.js');
  const news = tree.sealed ? undefined : showNews(session.site);
  const moves = newest(news?.newest ?? [], most).map((id) => tree.moveWithId(id));
  const added = news && {
    by: news.by.map(([who, events]) => ({ who, events })),
    moves: moves.filter((move) => move !== NONE).map((move) => ({ ...summarise(move), who: tree.authorOf(move) })),
    move_count: news.moves,
  };
  return { added: added ?? null, remotes: await standingWithRemotes(session.site, tree) };
}

const NO_HOOK = 'git somatize push sends that, but git push will not (see: git somatize doctor)';

function remoteLines({ remote, shared, unsent, hooked, held_pins, left_out }: RemoteStanding, paint: Paint): Lines {
  const alarm = left_out && paint.alarm(`${remote}'s journal was left out: ${left_out} (see: git somatize doctor)`);
  if (!shared) return [`This tree is not sent to ${remote}. To send it: git somatize push --tree NAME`, alarm];
  return [
    unsent.events > 0
      ? `${amountOf(unsent)} unsent to ${remote}: ${hooked ? 'git push sends that' : NO_HOOK}.`
      : `Nothing unsent to ${remote}.`,
    held_pins > 0 &&
      `${counted(held_pins, 'pin')} held back, since ${remote}'s branches lack that code (git somatize push --pins --dry-run).`,
    alarm,
  ];
}

export const remotesLines = ({ remotes }: SharingReport, paint: Paint): Lines =>
  remotes?.length === 0
    ? paint.faint(
        'The reasoning stays in this repository. To share it, and get any that others have: git somatize init',
      )
    : remotes?.map((remote) => remoteLines(remote, paint));

export const addedLines = ({ added }: SharingReport, paint: Paint): Lines =>
  added &&
  section(
    'Lately added by others',
    [
      paint.faint(someOf(added.by.map(({ who, events }) => `${counted(events, 'event')} from ${shortAuthor(who)}`))),
      added.moves.map((move) => summaryLine(move, paint)),
      added.move_count > added.moves.length && paint.faint(`and ${added.move_count - added.moves.length} more`),
    ],
    paint,
  );
