// Which attempt's counts a sentence speaks for, when several are bound.
import { isUnanimous } from '../arithmetic.js';
import { phrases } from '../reading/phrases.js';
import { nameAt } from './binding.js';
import { isOwn, reportedIn, type Case, type Counted } from './case.js';

const CONTRAST = phrases(
  'than|unlike|vs|versus|against|without, than|unlike|vs|versus|against|without the|in|with|for|.',
);
/** How far from a word the attempt that it is said of is looked for. */
const REACH = 16;

/** Makes a function that gives the counts which the word at a token is held to. */
export function countsAt(found: Case): (at: number) => Counted[] {
  const { text, claim, counts } = found;
  const nameOf = ({ attempt = claim.attempt }: Counted) => attempt?.toLowerCase();
  const own = counts.filter((each) => isOwn(claim, each));
  const words = new Set(text.tokens.map((_, at) => nameAt(text, at)));
  const reported = reportedIn(found);
  // A sentence that names an attempt, or gives its exceptions, sets that attempt apart from the other.
  const isSetApart = (each: Counted) =>
    !isUnanimous(each.count) &&
    (reported.has(each) || own.some((parent) => words.has(nameOf(parent) ?? ''))) &&
    own.some(({ key, count }) => key === each.key && isUnanimous(count));
  const unnamed = [
    ...own.filter((each) => !isSetApart(each)),
    ...counts.filter((each) => !own.some(({ key }) => key === each.key)),
  ];
  return (at) => {
    const { from, to } = text.around(at, REACH, text.clause(at));
    const names = new Set<string | undefined>();
    for (let near = from; near < to; near++) if (!text.within(CONTRAST, near - 1)) names.add(nameAt(text, near));
    const named = counts.filter((each) => names.has(nameOf(each)));
    const spoken = named.length ? named : unnamed;
    // A clean count backs nothing while the same count of another of these attempts has exceptions.
    const broken = new Set(spoken.filter(({ count }) => !isUnanimous(count)).map(({ key }) => key));
    return spoken.filter(({ key, count }) => !broken.has(key) || !isUnanimous(count));
  };
}
