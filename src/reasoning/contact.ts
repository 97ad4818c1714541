import { derived, type Investigation } from './investigation.js';
import { hanging, hangingOrder } from './shape.js';
import type { Move } from './tables.js';

/** The roots of two scopes. */
export type Opposition = [Move[], Move[]];

/**
 * Two covers share a move exactly when they share a leaf. Leaves are numbered along a spanning forest, so that a move
 * certainly reaches all of `first` to `end - 1`, and certainly nothing outside `least` to `most`.
 */
const leafRanges = derived((tree) => {
  const { start, children } = hanging(tree);
  const order = hangingOrder(tree);
  const count = order.length;
  const owner = new Int32Array(count).fill(-1);
  const size = new Int32Array(count);
  for (let index = count - 1; index >= 0; index--) {
    const move = order[index]!;
    if (start[move] === start[move + 1]) size[move] = 1;
    for (let at = start[move]!; at < start[move + 1]!; at++) {
      const child = children[at]!;
      if (owner[child] !== -1) continue;
      owner[child] = move;
      size[move]! += size[child]!;
    }
  }
  const first = new Int32Array(count);
  const end = new Int32Array(count);
  for (let index = 0, unused = 0; index < count; index++) {
    const move = order[index]!;
    const parent = owner[move]!;
    first[move] = parent === -1 ? unused : end[parent]!;
    if (parent === -1) unused += size[move]!;
    else end[parent]! += size[move]!;
    end[move] = first[move]! + (start[move] === start[move + 1] ? 1 : 0);
  }
  const least = new Int32Array(count);
  const most = new Int32Array(count);
  for (let index = count - 1; index >= 0; index--) {
    const move = order[index]!;
    const leaf = start[move] === start[move + 1];
    let low = leaf ? first[move]! : count;
    let high = leaf ? low : 0;
    for (let at = start[move]!; at < start[move + 1]!; at++) {
      if (least[children[at]!]! < low) low = least[children[at]!]!;
      if (most[children[at]!]! > high) high = most[children[at]!]!;
    }
    least[move] = low;
    most[move] = high;
  }
  return { first, end, least, most };
});

const MOST_PAIRS = 256;

/** The answer where the ranges settle it, which in a tree they always do. */
function byRanges({ first, end, least, most }: ReturnType<typeof leafRanges>, [these, those]: Opposition) {
  if (these.length * those.length > MOST_PAIRS) return undefined;
  const reaches = (move: Move, leaf: number) =>
    leaf === least[move] || leaf === most[move] || (first[move]! <= leaf && leaf < end[move]!);
  let apart = true;
  for (const a of these) {
    for (const b of those) {
      if (most[a]! < least[b]! || most[b]! < least[a]!) continue;
      if (reaches(a, least[b]!) || reaches(a, most[b]!) || reaches(b, least[a]!) || reaches(b, most[a]!)) return true;
      apart = false;
    }
  }
  return apart ? false : undefined;
}

const AT_ONCE = 32;

/** Floods up to 32 oppositions down the graph in one pass, a bit for each, and gives the bits whose sides met. */
function byFlooding(tree: Investigation, oppositions: Opposition[], these: Int32Array, those: Int32Array): number {
  const { start, children } = hanging(tree);
  const order = hangingOrder(tree);
  these.fill(0);
  those.fill(0);
  oppositions.forEach(([a, b], bit) => {
    for (const root of a) these[root]! |= 1 << bit;
    for (const root of b) those[root]! |= 1 << bit;
  });
  let met = 0;
  for (let index = 0; index < order.length; index++) {
    const move = order[index]!;
    const a = these[move]!;
    const b = those[move]!;
    if ((a | b) === 0) continue;
    met |= a & b;
    for (let at = start[move]!; at < start[move + 1]!; at++) {
      these[children[at]!]! |= a;
      those[children[at]!]! |= b;
    }
  }
  return met;
}

/** For each opposition, whether its scopes share a move. Walking each cover in turn would be quadratic. */
export function touching(tree: Investigation, oppositions: Opposition[]): boolean[] {
  if (oppositions.length === 0) return [];
  const ranges = oppositions.length > 4 * AT_ONCE ? leafRanges(tree) : undefined;
  const answers = oppositions.map((opposition) => ranges && byRanges(ranges, opposition));
  const unsettled = answers.flatMap((answer, index) => (answer === undefined ? [index] : []));
  const [these, those] = [new Int32Array(tree.moves.length), new Int32Array(tree.moves.length)];
  for (let from = 0; from < unsettled.length; from += AT_ONCE) {
    const batch = unsettled.slice(from, from + AT_ONCE);
    const asked = batch.map((index) => oppositions[index]!);
    const met = byFlooding(tree, asked, these, those);
    batch.forEach((index, bit) => (answers[index] = ((met >>> bit) & 1) === 1));
  }
  return answers as boolean[];
}
