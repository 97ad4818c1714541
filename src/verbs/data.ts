import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Paint } from '../drawing/paint.js';
import { invocationOf, trialLine } from '../drawing/trial-words.js';
import { SEPARATOR, type Summary, summariser, summaryLine } from '../drawing/words.js';
import { isObjectId } from '../format/kinds.js';
import { counted, firstLine, shortId } from '../format/text.js';
import { trialWithId } from '../reasoning/citing.js';
import type { Investigation } from '../reasoning/investigation.js';
import { NONE } from '../reasoning/store/store.js';
import { readTrial, type TrialRecord } from '../reasoning/trial.js';
import { hashPath } from '../record/paths.js';
import { RESERVED } from '../record/stamps.js';
import { allValues, type ValueRow } from '../record/values.js';
import { commitLine, type CommitStanding, commitStandings, moveOrCommit } from './support/commit-report.js';
import { text } from './support/fields.js';
import type { Session } from './support/session.js';
import { chooseTrials, isTrialId } from './support/trials/choice.js';
import { placeOf, recordedPath } from './support/trials/code.js';
import { defineVerb, type Lines } from './support/verb.js';
import { indented, minuteOf, more, section } from './support/wording.js';

/** The run that made a value, and why it was run: its attempt, then what that hangs under, nearest first. */
interface Maker {
  trial: TrialRecord;
  why: Summary[];
}

interface Found {
  values: ValueRow[];
  /** For a file or a digest: `same` bytes, `other` bytes recorded under its path, or `none`. */
  match?: 'same' | 'other' | 'none';
}

interface Data extends Found {
  /** How many values there are, where the list is cut short. */
  count: number;
  commits: CommitStanding[];
  made_by: Maker[];
}

const MOST_MAKERS = 3;
const MOST_MOTIVES = 8;

function makerOf(session: Session, tree: Investigation, id: string): Maker[] {
  const trial = trialWithId(tree, id);
  if (trial === NONE) return [];
  const moves = new Set([tree.trials.attempt.at(trial)]);
  for (const move of moves) {
    for (const parent of tree.targetsOf(move, 'under')) if (moves.size < MOST_MOTIVES) moves.add(parent);
  }
  return [{ trial: readTrial(tree, trial), why: [...moves].map(summariser(tree, session.now())) }];
}

/** By its bytes, so that a copy or a renamed file is found too; failing that, by its path. */
function ofFile(session: Session, all: ValueRow[], typed: string): Found | undefined {
  if (!session.repository?.workTree) return undefined;
  const file = resolve(session.cwd, typed);
  const [digest, path] = [hashPath(file)?.digest, recordedPath(placeOf(session), typed)];
  const same = all.filter((value) => value.digest === digest);
  const made = same.filter(({ unchanged }) => !unchanged);
  if (same.length > 0) return { values: made.length > 0 ? made : same, match: 'same' };
  const values = all.filter((value) => value.path === path);
  return values.length > 0 ? { values, match: 'other' } : existsSync(file) ? { values, match: 'none' } : undefined;
}

async function find(session: Session, typed: string | undefined): Promise<Found> {
  const tree = await session.read();
  const all = allValues(tree);
  if (typed === undefined) return { values: all };
  const hex = /^(?:sha256:)?([0-9a-f]{8,64})$/.exec(typed)?.[1];
  const byDigest = hex ? all.filter(({ digest }) => digest.startsWith(hex)) : [];
  const file = byDigest.length > 0 ? ({ values: byDigest, match: 'same' } as const) : ofFile(session, all, typed);
  if (file && (file.match !== 'none' || session.findMove(tree, typed) === NONE)) return file;
  const { commit } = (await isTrialId(session, tree, typed)) ? {} : await moveOrCommit(session, tree, typed);
  const ids = new Set<string | null>((await chooseTrials(session, [typed])).map(({ id }) => id));
  return { values: all.filter((value) => ids.has(value.trial) || value.commit === commit) };
}

function valueLine({ digest, what, path, size, unchanged, stamps, trial, when }: ValueRow, paint: Paint): string {
  const own = Object.entries(stamps).filter(([key]) => !RESERVED.includes(key));
  return [
    `${paint.faint(shortId(digest))} ${firstLine(path ?? (what === 'series' ? '(facts)' : '(no name)'), 200)}`,
    what === 'kept' && 'kept',
    size !== null && counted(size, 'byte'),
    trial && `${firstLine(stamps.node ?? '')}, trial ${firstLine(shortId(trial))}`,
    unchanged && 'there before the run',
    own.map(([key, value]) => firstLine(`${key}=${value}`)).join(' '),
    paint.faint(minuteOf(when)),
  ]
    .filter(Boolean)
    .join(SEPARATOR);
}

function versionLines({ values, commits, count }: Data, paint: Paint): Lines {
  const versions = new Map<string | null, string[]>([
    ...commits.map(({ commit }): [string, string[]] => [commit, []]),
    [null, []],
  ]);
  for (const value of values) (versions.get(value.commit) ?? versions.get(null))!.push(valueLine(value, paint));
  return [
    commits.map((commit) => [commitLine(commit, paint), indented(versions.get(commit.commit))]),
    versions.get(null)!.length > 0 && ['Of no known version', indented(versions.get(null))],
    more(count, values, paint),
  ];
}

const HEADINGS = {
  same: undefined,
  other: 'No recorded run made these bytes. Other versions of this path were recorded:',
  none: 'No recorded run made this file. To record one: git somatize run --output FILE -- CMD...',
};

export default defineVerb({
  summary: 'List values by the version that made them, or ask which run made a file and why',
  details:
    'A file is found by its bytes, so a copy or a renamed figure is found too. Every value is stamped with its ' +
    'attempt (node), code (fingerprint), input, environment and run. Exit status 1 means that no run made the file.',
  examples: ['data', 'data figures/recall.png', 'data HEAD'],
  input: {
    name: text('a file, a digest, a move or a revision; every value by default', {
      positional: true,
      value: 'FILE',
      also: ['file', 'rev'],
    }),
  },
  journalOnly: true,
  cutsLists: true,
  async run(session, { name }, most): Promise<Data> {
    const found = await find(session, name);
    const tree = await session.read();
    const values = found.values.slice(0, most);
    const commits = [...new Set(values.flatMap(({ commit }) => (commit && isObjectId(commit) ? commit : [])))];
    const makers =
      found.match === 'same'
        ? [...new Set(values.flatMap(({ trial, unchanged }) => (unchanged ? [] : (trial ?? []))))]
        : [];
    const made_by = makers.slice(0, MOST_MAKERS).flatMap((id) => makerOf(session, tree, id));
    return {
      ...found,
      values,
      count: found.values.length,
      made_by,
      commits: await commitStandings(session, tree, commits),
    };
  },
  text: (data, paint) => [
    data.match ? HEADINGS[data.match] : data.count === 0 && 'No values. Record some with run --output, or with keep.',
    versionLines(data, paint),
    data.made_by.map(({ trial, why }) => [
      section(
        'Made by',
        [
          trialLine(trial),
          invocationOf(trial),
          trial.text,
          trial.withdrawn && paint.alarm(`it no longer counts: ${trial.withdrawn}`),
          paint.faint(`${trial.who}, ${minuteOf(trial.when)}`),
        ],
        paint,
      ),
      section(
        'Why',
        why.map((move) => summaryLine(move, paint)),
        paint,
      ),
    ]),
  ],
  status: ({ match }) => (match === 'other' || match === 'none' ? 1 : 0),
});
