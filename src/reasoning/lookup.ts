import { distance } from 'fastest-levenshtein';
import { isDigest } from '../format/kinds.js';
import { upTo } from '../format/lists.js';
import { foldName } from '../format/names.js';
import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { trialId, trialWithId } from './citing.js';
import type { Investigation } from './investigation.js';
import { NONE } from './store/store.js';
import type { Move, Trial } from './tables.js';

/** The edit distance, with two neighbouring letters swapped counting as one slip. */
export function slipsBetween(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a === b.slice(0, at) + b[at + 1] + b[at] + b.slice(at + 2) ? 1 : distance(a, b);
}

/** Up to three of the candidates that the word may be a slip for, nearest first. */
export function nearMisses(word: string, candidates: Iterable<string>): string[] {
  const typed = word.toLowerCase();
  const allowed = Math.min(3, Math.ceil(typed.length / 3));
  const near: [string, number][] = [];
  for (const candidate of candidates) {
    const folded = candidate.toLowerCase();
    const slips = Math.abs(folded.length - typed.length) <= allowed ? slipsBetween(typed, folded) : Infinity;
    if (slips <= allowed) near.push([candidate, slips]);
    else if (typed.length >= 3 && folded.includes(typed)) near.push([candidate, allowed + 1]);
  }
  near.sort((a, b) => a[1] - b[1]);
  return near.slice(0, 3).map(([candidate]) => candidate);
}

export const didYouMean = (near: string[]): string | undefined =>
  near.length > 0 ? `Did you mean ${near.join(' or ')}?` : undefined;

/** Newest first. */
export function* allNames(tree: Investigation): Generator<string> {
  for (let move = tree.moves.length - 1; move >= 0; move--) yield tree.nameOf(move);
}

/** The move meant by a name, `name@id` or a full id, or none. An ambiguous name is refused. */
export function findMove(tree: Investigation, reference: string): Move {
  const [name = '', digits = '', ...more] = reference.trim().split('@');
  if (more.length > 0) return NONE;
  const named = tree.named(name).filter((move) => digits === '' || tree.idOf(move).startsWith(foldName(digits)));
  if (named.length > 1) {
    const choices = tree.namesOf(named.slice(0, 10).reverse()).join(' or ');
    throw new Refusal(
      'ambiguous-name',
      `${reference} is ambiguous: ${named.length} moves were given that name`,
      `Say ${choices}. To settle it, use: git somatize rename`,
    );
  }
  return named[0] ?? (isDigest(reference) ? tree.moveWithId(reference) : NONE);
}

export const unknownMove = (tree: Investigation, reference: string): Refusal =>
  new Refusal(
    'unknown-move',
    `there is no move named ${firstLine(reference, 100)}`,
    didYouMean(nearMisses(reference, allNames(tree))) ?? 'List the moves with: git somatize moves --all-lines',
  );

/** The row among `rows` whose id starts with what was typed, or none. */
function byPrefix(what: string, typed: string, rows: number[], idOf: (row: number) => string): number {
  if (!/^[0-9a-f]{4,64}$/.test(typed)) return NONE;
  const matches = rows.filter((row) => idOf(row).startsWith(typed));
  if (matches.length <= 1) return matches[0] ?? NONE;
  const choices = matches.slice(0, 10).map((row) => idOf(row).slice(0, typed.length + 6));
  throw new Refusal('ambiguous-id', `${typed} starts ${matches.length} ${what}s`, `Say one of: ${choices.join(', ')}`);
}

/** The trial meant by an id or the start of one, or none. */
export function findTrial(tree: Investigation, typed: string): Trial {
  if (isDigest(typed)) return trialWithId(tree, typed);
  return byPrefix('trial', typed, upTo(tree.trials.length), (trial) => trialId(tree, trial));
}

export function resolveTrial(tree: Investigation, typed: string): Trial {
  const trial = findTrial(tree, typed);
  if (trial !== NONE) return trial;
  throw new Refusal('unknown-trial', `there is no trial ${firstLine(typed)}`, 'List them with: git somatize trials');
}

/** The event that brought the bytes with this digest, or none. */
export function keptBy({ labels }: Investigation, digest: string): number {
  const label = labels.find(digest);
  return label === NONE ? NONE : labels.kept.at(label);
}

/** The full digest of a kept value, from the start of it. */
export function resolveKept(tree: Investigation, reference: string): string {
  const { log, labels } = tree;
  const typed = reference.trim().replace(/^sha256:/, '');
  if (keptBy(tree, typed) !== NONE) return typed;
  const label = byPrefix('kept value', typed, log.subjectsOf('keep'), (row) => labels.word.at(row));
  if (label !== NONE) return labels.word.at(label);
  throw new Refusal(
    'unknown-digest',
    `nothing is kept under ${firstLine(reference)}`,
    'Keep it first: git somatize keep FILE prints its digest.',
  );
}
