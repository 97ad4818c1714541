import { type Opposition, touching } from './contact.js';
import { derived, type Investigation } from './investigation.js';
import { NONE } from './store/store.js';
import { HYPOTHESIS, LINK, type Move, QUESTION } from './tables.js';
import { replacements, withdrawals } from './withdrawal.js';

export const STANDINGS = [
  'open',
  'answered',
  'partly',
  'validated',
  'partly-validated',
  'refuted',
  'partly-refuted',
  'disputed',
  'depends',
] as const;
export type Standing = (typeof STANDINGS)[number];

const CODE = Object.fromEntries(STANDINGS.map((standing, code) => [standing, code])) as Record<Standing, number>;

// What has been said of a move. An answer counts as being for it.
const [FOR, AGAINST, IN_FULL, EVERYWHERE] = [1, 2, 4, 8];

/** Whether what a move says counts. */
export type Speakers = (move: Move) => boolean;

/** A move's words count while it is neither withdrawn nor replaced. */
export const speakers = derived((tree): Speakers => {
  const [withdrawn, replaced] = [withdrawals(tree), replacements(tree)];
  return (move) => !withdrawn.has(move) && !replaced.has(move);
});

const { answers, validates, refutes } = LINK;

const speaks = (verb: number): boolean => verb === validates || verb === refutes || verb === answers;

function oppositionOn({ links, lists, moves }: Investigation, hypothesis: Move, counts: Speakers): Opposition {
  const sides: Opposition = [[], []];
  for (let link = moves.lastLinkTo.at(hypothesis); link !== NONE; link = links.earlierTo.at(link)) {
    const verb = links.live.at(link);
    if ((verb !== validates && verb !== refutes) || !counts(links.from.at(link))) continue;
    for (const root of lists.items(links.scope.at(link))) sides[verb === validates ? 0 : 1].push(root);
  }
  return sides;
}

/** The standing as far as the edges alone tell it. Nothing if it turns on whether opposed scopes touch. */
function byEdges({ moves, links }: Investigation, move: Move, counts: Speakers): Standing | undefined {
  let said = 0;
  for (let link = moves.lastLinkTo.data[move]!; link !== NONE; link = links.earlierTo.data[link]!) {
    const verb = links.live.data[link]!;
    if (!speaks(verb) || !counts(links.from.data[link]!)) continue;
    said |= verb === refutes ? AGAINST : FOR;
    if (links.partly.data[link] !== 1) said |= IN_FULL;
    if (links.scope.data[link] === NONE) said |= EVERYWHERE;
  }
  if (said === 0) return 'open';
  if (moves.kind.data[move] === QUESTION) return said & IN_FULL ? 'answered' : 'partly';
  if (!(said & AGAINST)) return said & IN_FULL ? 'validated' : 'partly-validated';
  if (!(said & FOR)) return said & IN_FULL ? 'refuted' : 'partly-refuted';
  return said & EVERYWHERE ? 'disputed' : undefined;
}

/** The standings of some questions and hypotheses under each account of whose words count, one account after another. */
export function standingsGiven(tree: Investigation, moves: Move[], ...accounts: Speakers[]): Standing[] {
  const found: (Standing | undefined)[] = [];
  const [opposed, oppositions]: [number[], Opposition[]] = [[], []];
  for (const counts of accounts) {
    for (let index = 0; index < moves.length; index++) {
      const standing = byEdges(tree, moves[index]!, counts);
      if (!standing) {
        opposed.push(found.length);
        oppositions.push(oppositionOn(tree, moves[index]!, counts));
      }
      found.push(standing);
    }
  }
  touching(tree, oppositions).forEach((touch, at) => (found[opposed[at]!] = touch ? 'disputed' : 'depends'));
  return found as Standing[];
}

export const hasStanding = ({ moves }: Investigation, move: Move): boolean =>
  moves.kind.data[move] === QUESTION || moves.kind.data[move] === HYPOTHESIS;

/** For each question and hypothesis, its position in `STANDINGS`; none for the other kinds. */
export const standings = derived((tree): Int8Array => {
  const asked = [QUESTION, HYPOTHESIS].flatMap((kind) => tree.moves.kind.rowsWith(kind));
  const codes = new Int8Array(tree.moves.length).fill(NONE);
  standingsGiven(tree, asked, speakers(tree)).forEach((standing, index) => (codes[asked[index]!] = CODE[standing]));
  return codes;
});

/** Settling one opposition may take a pass over the graph. After this many, all are settled together. */
const MOST_ALONE = 32;

const settled = derived((): { alone: Map<Move, Standing>; all?: Int8Array } => ({ alone: new Map() }));

/** For a caller that is about to ask for most of them. */
export const settleAll = (tree: Investigation): Int8Array => (settled(tree).all ??= standings(tree));

export function standingOf(tree: Investigation, move: Move): Standing | undefined {
  if (!hasStanding(tree, move)) return undefined;
  const { alone, all } = settled(tree);
  if (all || alone.size >= MOST_ALONE) return STANDINGS[(all ?? settleAll(tree))[move]!];
  const known = byEdges(tree, move, (speaker) => speakers(tree)(speaker)) ?? alone.get(move);
  return known ?? alone.set(move, standingsGiven(tree, [move], speakers(tree))[0]!).get(move);
}

/** The edges that bear on a move's standing, whether or not they still count. */
export const edgesOn = (tree: Investigation, move: Move): number[] =>
  tree.linksTo(move).filter((link) => speaks(tree.links.live.at(link)));

/** The questions and hypotheses that these moves speak to, whether or not that still counts. */
export function spokenOfBy(tree: Investigation, speaking: Iterable<Move>): Set<Move> {
  const { moves, links } = tree;
  const targets = new Set<Move>();
  for (const move of speaking) {
    for (let link = moves.lastLinkFrom.at(move); link !== NONE; link = links.earlierFrom.at(link)) {
      if (speaks(links.live.at(link))) targets.add(links.to.at(link));
    }
  }
  return targets;
}

const REASONS: Record<Standing, string> = {
  open: 'no finding speaks to it',
  answered: 'a finding answers it in full',
  partly: 'it has only partial answers, which never add up to a full one',
  validated: 'a finding validates it in full, and none refutes it',
  'partly-validated': 'it is validated only in part, and nothing refutes it',
  refuted: 'a finding refutes it in full, and none validates it',
  'partly-refuted': 'it is refuted only in part, and nothing validates it',
  disputed: 'it is both validated and refuted, in scopes that touch',
  depends: 'it is validated in some cases and refuted in others, and their scopes do not touch',
};

export function reasonForStanding(tree: Investigation, move: Move): string | undefined {
  const standing = standingOf(tree, move);
  if (standing === 'open' && edgesOn(tree, move).length > 0) return 'all that spoke to it was withdrawn or replaced';
  return standing && REASONS[standing];
}
