import { derived, type Investigation } from './investigation.js';
import { blankMarks } from './scratch.js';
import { hanging, hangingOrder, RESHAPED_BY } from './shape.js';
import { NONE } from './store/store.js';
import { LINK, type Move } from './tables.js';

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
}, RESHAPED_BY);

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

const floodMarks = derived(({ moves }) => [new Int32Array(moves.length), new Int32Array(moves.length)], RESHAPED_BY);

/** Floods up to 32 oppositions down the graph in one pass, a bit for each, and gives the bits whose sides met. */
function byFlooding(tree: Investigation, oppositions: Opposition[]): number {
  const { start, children } = hanging(tree);
  const order = hangingOrder(tree);
  const [these, those] = floodMarks(tree).map((marks) => marks.fill(0)) as [Int32Array, Int32Array];
  oppositions.forEach(([a, b], bit) => {
    for (const root of a) these[root]! |= 1 << bit;
    for (const root of b) those[root]! |= 1 << bit;
  });
  const all = (-1 >>> (AT_ONCE - oppositions.length)) | 0;
  let met = 0;
  for (let index = 0; index < order.length && met !== all; index++) {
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

/** One walk may take this many steps. Together they may take one for each move, and a few more each. */
const [MOST_STEPS, STEPS_EACH] = [1024, 16];

/** Most scopes are small, and walking them is cheapest. Large ones are left for a method that does not walk each in turn. */
function byWalking({ moves, links }: Investigation, oppositions: Opposition[]): (boolean | undefined)[] {
  const [last, earlier, live, from] = [moves.lastLinkTo.data, links.earlierTo.data, links.live.data, links.from.data];
  const { under } = LINK;
  const sideOf = blankMarks(moves.length);
  const answers: (boolean | undefined)[] = [];
  let allowance = moves.length;
  for (let index = 0; index < oppositions.length; index++) {
    allowance += STEPS_EACH;
    const floor = Math.max(0, allowance - MOST_STEPS);
    const first = 2 * index + 1;
    let met = false;
    for (let mark = first; mark <= first + 1; mark++) {
      const pending = oppositions[index]![mark - first]!.slice();
      while (pending.length > 0 && !met && allowance >= floor) {
        const move = pending.pop()!;
        if (sideOf[move] === mark) continue;
        met = sideOf[move] === first;
        sideOf[move] = mark;
        for (let link = last[move]!; link !== NONE && !met && --allowance >= floor; link = earlier[link]!) {
          if (live[link] === under) pending.push(from[link]!);
        }
      }
    }
    answers.push(met || (allowance < floor ? undefined : false));
  }
  return answers;
}

function unsettledIn(answers: (boolean | undefined)[]): number[] {
  const indices = [];
  for (let at = answers.indexOf(undefined); at >= 0; at = answers.indexOf(undefined, at + 1)) indices.push(at);
  return indices;
}

/** Working out the ranges costs as much as flooding this many, whether they come at once or in turn. */
const WORTH_RANGES = 8 * AT_ONCE;
const largeSoFar = derived(() => ({ count: 0 }), RESHAPED_BY);

/** For each opposition, whether its scopes share a move. Each method takes what the cheaper one before it left. */
export function touching(tree: Investigation, oppositions: Opposition[]): boolean[] {
  const answers = oppositions.length === 0 ? [] : byWalking(tree, oppositions);
  const large = unsettledIn(answers);
  if ((largeSoFar(tree).count += large.length) > WORTH_RANGES)
    for (const index of large) answers[index] = byRanges(leafRanges(tree), oppositions[index]!);
  const unsettled = unsettledIn(answers);
  for (let from = 0; from < unsettled.length; from += AT_ONCE) {
    const batch = unsettled.slice(from, from + AT_ONCE);
    const met = byFlooding(
      tree,
      batch.map((index) => oppositions[index]!),
    );
    batch.forEach((index, bit) => (answers[index] = ((met >>> bit) & 1) === 1));
  }
  return answers as boolean[];
}
