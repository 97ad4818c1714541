import { upTo } from '../format/lists.js';
import { byText } from '../format/text.js';
import type { Citation, Course, EdgeVerb, MoveKind } from '../format/vocabulary.js';
import { citationsOf } from './citing.js';
import { type ClaimFields, claimFieldsOf } from './claim.js';
import { foldRoots, hiddenBy, isPruned } from './courses.js';
import { type Evidence, evidenceFor } from './evidence.js';
import type { Investigation } from './investigation.js';
import { type Lease, leaseOn } from './leases.js';
import { writtenBlind } from './orders.js';
import { type ReviewState, reviewStateOf } from './reviews.js';
import { changedBasis, fallenBasisOf, isFallen, risks } from './risk.js';
import { settleAll, type Standing, standingOf } from './standing.js';
import { NONE } from './store/store.js';
import { LINK, type Move } from './tables.js';
import { type Lifecycle, lifecycleOf, underInvalidIn, whySilenced } from './withdrawal.js';

/** A move as it is read back. Every reference is a name. Findings and hypotheses add their evidence. */
export interface MoveRow extends Partial<ClaimFields>, Partial<Evidence> {
  name: string;
  id: string;
  kind: MoveKind;
  prose: string;
  who: string;
  when: string;
  under: string[];
  /** Where a decision that hangs under nothing is placed. */
  about: string[];
  scope: string[];
  cites: Citation[];
  course: Course | null;
  standing: Standing | null;
  pruned: boolean;
  withdrawn: boolean;
  /** What withdrew or replaced it, in words. */
  withdrawn_by: string | null;
  /** It stands, beneath an attempt that does not. */
  under_invalid: boolean;
  lifecycle: Lifecycle;
  review: ReviewState;
  fallen: boolean;
  /** What has fallen upstream of it: at most ten. */
  at_risk: string[];
  lease: Lease | null;
  written_blind: boolean;
  /** For decisions. */
  based_on?: string[];
  basis_changed?: boolean;
  basis_fell?: string[];
}

export interface EdgeRow {
  from: string;
  says: EdgeVerb;
  to: string;
  scope: string[];
  partly: boolean;
  withdrawn: boolean;
  /** What withdrew it, in words. */
  withdrawn_by: string | null;
}

export interface FoldRow {
  root: string;
  by: string;
  course: Course;
  why: string;
  hides: string[];
}

export interface ReadBack {
  tree: string;
  head: string | null;
  moves: MoveRow[];
  says: EdgeRow[];
  folded: FoldRow[];
}

export function moveRow(tree: Investigation, move: Move, now: number): MoveRow {
  const kind = tree.kindOf(move);
  const lifecycle = lifecycleOf(tree, move);
  const row: MoveRow = {
    name: tree.nameOf(move),
    id: tree.idOf(move),
    kind,
    prose: tree.proseOf(move),
    who: tree.authorOf(move),
    when: tree.log.whenOf(tree.moves.event.at(move)),
    under: tree.namesOf(tree.targetsOf(move, 'under')),
    about: tree.namesOf(tree.targetsOf(move, 'beside')),
    scope: tree.namesOf(tree.scopeOf(move)),
    cites: citationsOf(tree, move),
    course: tree.courseOf(move) ?? null,
    standing: standingOf(tree, move) ?? null,
    pruned: isPruned(tree, move),
    withdrawn: lifecycle === 'withdrawn',
    withdrawn_by: whySilenced(tree, move) ?? null,
    under_invalid: underInvalidIn(tree)(move),
    lifecycle,
    review: reviewStateOf(tree, move),
    fallen: isFallen(tree, move),
    at_risk: risks(tree).get(move) ?? [],
    lease: leaseOn(tree, move, now) ?? null,
    written_blind: writtenBlind(tree).has(tree.moves.event.at(move)),
  };
  if (kind === 'finding' || kind === 'hypothesis') Object.assign(row, evidenceFor(tree, move));
  if (kind === 'finding') Object.assign(row, claimFieldsOf(tree, move));
  if (kind === 'decision') {
    row.based_on = tree.namesOf(tree.targetsOf(move, 'based-on'));
    row.basis_changed = changedBasis(tree, move).length > 0;
    row.basis_fell = fallenBasisOf(tree, move);
  }
  return row;
}

/** Whether the link is something a move says, as opposed to where it hangs or what it is based on. */
export const isEdge = ({ links }: Investigation, link: number): boolean => links.verb.at(link) < LINK['based-on'];

/** What the move says, by target in the order of making, then by verb. */
export function edgesFrom(tree: Investigation, move: Move): number[] {
  const { to, live, earlierFrom } = tree.links;
  const edges = [];
  for (let link = tree.moves.lastLinkFrom.at(move); link !== NONE; link = earlierFrom.at(link)) {
    if (live.at(link) !== NONE && isEdge(tree, link)) edges.push(link);
  }
  return edges.length < 2 ? edges : edges.sort((a, b) => to.at(a) - to.at(b) || byText(tree.verbOf(a), tree.verbOf(b)));
}

export type EdgeWords = Pick<EdgeRow, 'says' | 'to' | 'scope' | 'partly'>;

/** What an edge says, whether or not that counts. */
export const edgeWords = (tree: Investigation, link: number): EdgeWords => ({
  says: tree.verbOf(link) as EdgeVerb,
  to: tree.nameOf(tree.links.to.at(link)),
  scope: tree.namesOf(tree.lists.items(tree.links.scope.at(link))),
  partly: tree.links.partly.at(link) === 1,
});

export function edgeRow(tree: Investigation, link: number): EdgeRow {
  const from = tree.links.from.at(link);
  const { says, to, scope, partly } = edgeWords(tree, link);
  // Replacing outlives being replaced: the oldest of a chain does not come back.
  const lasts = (says === 'supersedes' || says === 'corrects') && lifecycleOf(tree, from) === 'superseded';
  const why = lasts ? undefined : whySilenced(tree, from);
  return { from: tree.nameOf(from), says, to, scope, partly, withdrawn: why !== undefined, withdrawn_by: why ?? null };
}

function foldRows(tree: Investigation): FoldRow[] {
  return [...foldRoots(tree)]
    .map(([root, decision]) => ({
      root: tree.nameOf(root),
      by: tree.nameOf(decision),
      course: tree.courseOf(decision)!,
      why: tree.proseOf(decision),
      hides: tree.namesOf(hiddenBy(tree, root)),
    }))
    .sort((a, b) => byText(a.root, b.root));
}

export const allMoves = ({ moves }: Investigation): Move[] => upTo(moves.length);

/** The whole investigation as plain data. `now` decides which leases still run. */
export function readBack(tree: Investigation, name: string, now: number): ReadBack {
  const moves = allMoves(tree);
  settleAll(tree);
  return {
    tree: name,
    head: tree.head ?? null,
    moves: moves.map((move) => moveRow(tree, move, now)),
    says: moves.flatMap((move) => edgesFrom(tree, move).map((link) => edgeRow(tree, link))),
    folded: foldRows(tree),
  };
}
