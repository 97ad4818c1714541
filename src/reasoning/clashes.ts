import type { EventKind } from '../format/kinds.js';
import { append } from '../format/lists.js';
import { foldName } from '../format/names.js';
import { shortId } from '../format/text.js';
import { follows, hasMerges } from './causality.js';
import { decisionsOf, rootsOf, rulingOn } from './courses.js';
import type { Investigation } from './investigation.js';
import { POLICY_KEYS, shortAuthor } from './policy.js';
import { speakers } from './standing.js';
import { nameMadeBy } from './withdrawal.js';

/** Something that a merge let in and a writer would have refused, or two writers who had not seen each other. */
export interface Clash {
  kind: 'name' | 'cycle' | 'rewording' | 'rename' | 'verdict' | 'decision' | 'edge' | 'withdrawal' | 'policy';
  about: string;
  /** What happened, and which side counts. */
  text: string;
  /** How to settle it. */
  hint: string;
}

function nameClashes(tree: Investigation): Clash[] {
  const namesakes = new Map<string, number[]>();
  for (const move of tree.moves.shared.rowsWith(1)) append(namesakes, foldName(tree.bareNameOf(move)), move);
  return [...namesakes.values()].map((moves) => ({
    kind: 'name',
    about: tree.bareNameOf(moves[0]!),
    text: `${moves.length} moves have this name: ${tree.namesOf(moves).join(', ')}`,
    hint: `git somatize rename ${tree.nameOf(moves.at(-1)!)} NEW`,
  }));
}

const edgeInWords = (tree: Investigation, link: number): string =>
  `${tree.nameOf(tree.links.from.at(link))} ${tree.verbOf(link)} ${tree.nameOf(tree.links.to.at(link))}`;

function cycleClashes(tree: Investigation): Clash[] {
  const { links, log } = tree;
  const merges = log.ofKind('merge');
  const isSettled = (link: number) => {
    const aside = links.said.at(link);
    const merge = merges.find((event) => follows(tree, event, aside)) ?? Infinity;
    return [links.from.at(link), links.to.at(link)]
      .flatMap((move) => tree.eventsAbout(move))
      .some((event) => ['hang', 'retract', 'reword'].includes(log.kindOf(event)!) && follows(tree, event, merge));
  };
  return links.aside
    .rowsWith(1)
    .filter((link) => !isSettled(link))
    .map((link) => ({
      kind: 'cycle',
      about: edgeInWords(tree, link),
      text: 'this would close a cycle, so it is set aside',
      hint:
        tree.verbOf(link) === 'under'
          ? `git somatize retract ${edgeInWords(tree, link)}`
          : `git somatize hang ${tree.nameOf(links.from.at(link))} --under MOVE`,
    }));
}

function decisionClashes(tree: Investigation): Clash[] {
  const { moves } = tree;
  return decisionsOf(tree)
    .filter(speakers(tree))
    .flatMap((decision) =>
      rootsOf(tree, decision).flatMap((root): Clash[] => {
        const winner = rulingOn(tree, root);
        if (tree.courseOf(winner) === tree.courseOf(decision)) return [];
        if (follows(tree, moves.version.at(winner), moves.event.at(decision))) return [];
        const [about, later, earlier] = tree.namesOf([root, winner, decision]);
        const text = `${later} (${tree.courseOf(winner)}) counts, over ${earlier} (${tree.courseOf(decision)})`;
        return [{ kind: 'decision', about: about!, text, hint: `git somatize decide COURSE --about ${about}` }];
      }),
    );
}

/** Something that one event sets and the next overwrites. */
interface Register {
  kind: Clash['kind'];
  events: EventKind[];
  about(tree: Investigation, subject: number): string;
  hint(about: string): string;
}

const moveName = (tree: Investigation, move: number) => tree.nameOf(move);

const REGISTERS: Register[] = [
  { kind: 'rewording', events: ['reword'], about: moveName, hint: (name) => `git somatize reword ${name}` },
  { kind: 'rename', events: ['rename'], about: moveName, hint: (name) => `git somatize rename ${name} NAME` },
  {
    kind: 'verdict',
    events: ['verdict'],
    about: ({ commits }, commit) => shortId(commits.word.at(commit)),
    hint: (commit) => `git somatize verdict invalid|sound ${commit}`,
  },
  {
    kind: 'edge',
    events: ['says', 'hang', 'retract'],
    about: edgeInWords,
    hint: (edge) => `say it again, or: git somatize retract ${edge}`,
  },
  {
    kind: 'withdrawal',
    events: ['withdraw', 'restore'],
    about: nameMadeBy,
    hint: (name) => `git somatize withdraw|restore ${name.split(' ').at(-1)}`,
  },
];

/** What an event sets, field by field. Two events are opposed when they set one field differently. */
function settingsOf({ log }: Investigation, event: number): Record<string, unknown> {
  const { kind, payload, body } = log.entry(event);
  const { name, verdict, course, scope, partly } = payload;
  if (kind === 'reword') return { text: body?.text, scope, course };
  return kind === 'says' ? { kind, partly: partly ?? false, scope: scope ?? [] } : { kind, name, verdict };
}

function opposition(tree: Investigation, writes: number[], settings: (event: number) => Record<string, unknown>) {
  let unseen: number[] = [];
  for (const write of writes) unseen = [...unseen.filter((other) => !follows(tree, write, other)), write];
  const differ = (a: unknown, b: unknown) =>
    a !== undefined && b !== undefined && JSON.stringify(a) !== JSON.stringify(b);
  if (unseen.length < 2) return undefined;
  const sides = unseen.map(settings);
  const opposed = unseen.filter((_, index) =>
    sides.some((other) => Object.entries(other).some(([key, value]) => differ(value, sides[index]![key]))),
  );
  const [later, ...earlier] = opposed.map((event) => shortAuthor(tree.log.actorOf(event))).reverse();
  return later === undefined ? undefined : `written apart; the later (${later}) counts, over ${earlier.join(', ')}`;
}

function registerClashes(tree: Investigation, { kind, events, about, hint }: Register): Clash[] {
  const { log } = tree;
  const writes = new Map<number, number[]>();
  for (const event of Int32Array.from(events.flatMap((each) => log.ofKind(each))).sort()) {
    append(writes, log.subject.at(event), event);
  }
  const clashes: Clash[] = [];
  for (const [subject, written] of writes) {
    const text = written.length > 1 && opposition(tree, written, (event) => settingsOf(tree, event));
    if (text) clashes.push({ kind, about: about(tree, subject), text, hint: hint(about(tree, subject)) });
  }
  return clashes;
}

function policyClashes(tree: Investigation): Clash[] {
  const payloads = new Map(tree.log.ofKind('policy').map((event) => [event, tree.log.payloadOf<'policy'>(event)]));
  return POLICY_KEYS.flatMap((key): Clash[] => {
    const writes = [...payloads.keys()].filter((event) => payloads.get(event)![key] !== undefined);
    const text = opposition(tree, writes, (event) => ({ value: payloads.get(event)![key] }));
    return text ? [{ kind: 'policy', about: key, text, hint: 'set it again with: git somatize policy' }] : [];
  });
}

/** Each clash stays listed until an event on its subject follows both sides. */
export function clashesIn(tree: Investigation): Clash[] {
  const structural = [...nameClashes(tree), ...cycleClashes(tree)];
  if (!hasMerges(tree)) return structural;
  const overwritten = REGISTERS.flatMap((register) => registerClashes(tree, register));
  return [...structural, ...overwritten, ...decisionClashes(tree), ...policyClashes(tree)];
}

export const isClashing = (tree: Investigation, kind: Clash['kind'], about: string): boolean =>
  clashesIn(tree).some((clash) => clash.kind === kind && clash.about === about);
