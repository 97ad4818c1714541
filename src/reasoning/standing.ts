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

/** Whether what a move says counts: it is neither withdrawn nor replaced. */
export function speakers(tree: Investigation): (move: Move) => boolean {
  const { cause } = withdrawals(tree);
  const replaced = replacements(tree);
  return (move) => cause[move] === NONE && replaced[move] === NONE;
}

function oppositionOn(tree: Investigation, hypothesis: Move, counts: (move: Move) => boolean): Opposition {
  const { links, lists, moves } = tree;
  const sides: Opposition = [[], []];
  for (let link = moves.lastLinkTo.at(hypothesis); link !== NONE; link = links.earlierTo.at(link)) {
    const verb = links.live.at(link);
    if ((verb !== LINK.validates && verb !== LINK.refutes) || !counts(links.from.at(link))) continue;
    for (const root of lists.items(links.scope.at(link))) sides[verb === LINK.validates ? 0 : 1].push(root);
  }
  return sides;
}

/** For each question and hypothesis, its position in `STANDINGS`; none for the other kinds. */
export const standings = derived((tree): Int8Array => {
  const { moves, links } = tree;
  const counts = speakers(tree);
  const heard = new Uint8Array(moves.length);
  const [live, from, to, partly, scope] = [links.live, links.from, links.to, links.partly, links.scope].map(
    ({ data }) => data,
  ) as [Int32Array, Int32Array, Int32Array, Int32Array, Int32Array];
  const { answers, validates, refutes } = LINK;
  for (let link = links.length - 1; link >= 0; link--) {
    const verb = live[link];
    if ((verb !== answers && verb !== validates && verb !== refutes) || !counts(from[link]!)) continue;
    heard[to[link]!]! |=
      (verb === refutes ? AGAINST : FOR) | (partly[link] === 1 ? 0 : IN_FULL) | (scope[link] === NONE ? EVERYWHERE : 0);
  }

  const codes = new Int8Array(moves.length).fill(NONE);
  const kind = moves.kind.data;
  const opposed: Move[] = [];
  for (let move = 0; move < codes.length; move++) {
    if (kind[move] !== QUESTION && kind[move] !== HYPOTHESIS) continue;
    const said = heard[move]!;
    const full = said & IN_FULL;
    if (said === 0) codes[move] = CODE.open;
    else if (kind[move] === QUESTION) codes[move] = full ? CODE.answered : CODE.partly;
    else if (!(said & AGAINST)) codes[move] = full ? CODE.validated : CODE['partly-validated'];
    else if (!(said & FOR)) codes[move] = full ? CODE.refuted : CODE['partly-refuted'];
    else if (said & EVERYWHERE) codes[move] = CODE.disputed;
    else opposed.push(move);
  }
  const oppositions = opposed.map((move) => oppositionOn(tree, move, counts));
  touching(tree, oppositions).forEach(
    (touch, index) => (codes[opposed[index]!] = touch ? CODE.disputed : CODE.depends),
  );
  return codes;
});

export const standingOf = (tree: Investigation, move: Move): Standing | undefined => STANDINGS[standings(tree)[move]!];

const SPOKEN = ['answers', 'validates', 'refutes'];

/** The edges that bear on a move's standing, whether or not they still count. */
export const edgesOn = (tree: Investigation, move: Move): number[] =>
  tree.linksTo(move).filter((link) => SPOKEN.includes(tree.verbOf(link)));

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
