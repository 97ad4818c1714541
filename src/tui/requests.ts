import { EDGE_VERBS, type EdgeVerb, type MoveKind, withArticle } from '../format/vocabulary.js';
import { commitsOf } from '../reasoning/citing.js';
import { rootsOf } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { PAIRINGS } from '../reasoning/linking.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import type { Request, Slot } from './dialogs/form.js';

// The form that each writing key opens, filled in from the selected move; or, as a text, why it cannot be opened.

type Opener = (tree: Investigation, move: Move | undefined) => Request | string;

const named = (tree: Investigation, move: Move | undefined) => (move === undefined ? [] : [tree.nameOf(move)]);

const TEXT: Slot = { key: 'message' };
const NAME: Slot = { key: 'name', help: 'made from the text, unless you give one' };

/** An edge's target, among the kinds that the edge can reach. */
const target = (tree: Investigation, key: string, from: MoveKind, verb: EdgeVerb): Slot => ({
  key,
  fits: (move) => joins(verb, from, tree.kindOf(move)),
});

const joins = (verb: EdgeVerb, from: MoveKind, to?: MoveKind) =>
  PAIRINGS[verb].some((pairing) => pairing[0] === from && (to === undefined || pairing[1] === to));

const making =
  (verb: string, title: string, more: (tree: Investigation) => Slot[] = () => []): Opener =>
  (tree, move) => ({
    verb,
    title,
    slots: [TEXT, NAME, { key: 'under', given: named(tree, move) }, ...more(tree)],
    followed: true,
  });

const onMove =
  (open: (name: string, tree: Investigation, move: Move) => Request | string): Opener =>
  (tree, move) =>
    move === undefined ? 'no move is selected' : open(tree.nameOf(move), tree, move);

const onCommit = (open: (name: string) => Request): Opener =>
  onMove((name, tree, move) => (commitsOf(tree, move).length > 0 ? open(name) : `${name} cites no commit`));

const ask = making('ask', 'Ask a question');

export const REQUESTS = {
  ask,
  askAnew: (tree) => ask(tree, undefined),
  suppose: making('suppose', 'State a hypothesis', () => [{ key: 'about' }]),
  tried: making('tried', 'Record an attempt', () => [{ key: 'cites', help: 'the commit that ran, such as HEAD' }]),
  found: making('found', 'Record a finding', (tree) => [
    ...(['validates', 'refutes', 'answers'] as const).map((verb) => target(tree, verb, 'finding', verb)),
    { key: 'partly' },
    { key: 'about' },
    { key: 'holds' },
    { key: 'unchecked' },
  ]),
  decide: onMove((name, tree, move) => ({
    verb: 'decide',
    title: 'Decide',
    slots: [
      { key: 'course' },
      TEXT,
      NAME,
      { key: 'about', required: true, given: tree.courseOf(move) ? tree.namesOf(rootsOf(tree, move)) : [name] },
      target(tree, 'basedOn', 'decision', 'based-on'),
    ],
  })),
  hang: onMove((child, tree) => ({
    verb: 'hang',
    title: `Hang ${child}`,
    fixed: { child },
    slots: [{ key: 'under', fits: (move) => tree.nameOf(move) !== child }],
  })),
  says: onMove((from, tree, move) => {
    const kind = tree.kindOf(move);
    const choices = EDGE_VERBS.filter((verb) => joins(verb, kind));
    const fits: Slot['fits'] = (to, { says }) =>
      choices.some((verb) => verb === (says ?? verb) && joins(verb, kind, tree.kindOf(to))) && tree.nameOf(to) !== from;
    const qualifiers = kind === 'finding' ? [{ key: 'partly' }, { key: 'about' }] : [];
    const slots = [{ key: 'says', choices }, { key: 'to', fits }, ...qualifiers];
    return { verb: 'says', title: `What ${from} says`, fixed: { from }, slots };
  }),
  reword: onMove((name, tree, move) => ({
    verb: 'reword',
    title: `Reword ${name}`,
    fixed: { name },
    slots: [{ key: 'message', given: tree.proseOf(move) }],
  })),
  rename: onMove((from) => ({
    verb: 'rename',
    title: `Rename ${from}`,
    fixed: { from },
    slots: [{ key: 'to', given: from }],
  })),
  withdraw: onMove((name, tree, move) => {
    const kind = tree.kindOf(move);
    if (tree.moves.withdrawal.at(move) !== NONE)
      return { verb: 'restore', title: `Restore ${name}`, fixed: { name }, slots: [TEXT] };
    if (kind !== 'finding' && kind !== 'attempt') return `${withArticle(kind)} cannot be withdrawn`;
    return { verb: 'withdraw', title: `Withdraw ${name}`, fixed: { name }, slots: [TEXT] };
  }),
  verdict: onCommit((rev) => ({
    verb: 'verdict',
    title: `Judge the commit of ${rev}`,
    fixed: { rev },
    slots: [{ key: 'verdict' }, TEXT],
  })),
  go: onCommit((name) => ({
    verb: 'go',
    checksOut: true,
    title: `Check out the commit of ${name}`,
    fixed: { name },
    slots: [{ key: 'branch', help: `${name}, unless you name another new branch` }],
  })),
} satisfies Record<string, Opener>;
