import { SEPARATOR } from '../../drawing/words.js';
import { Refusal } from '../../format/refusal.js';
import { type EdgeVerb, MOVE_KINDS } from '../../format/vocabulary.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { PAIRINGS } from '../../reasoning/linking.js';
import type { Move } from '../../reasoning/tables.js';
import { type Field, kebab } from '../../verbs/support/fields.js';
import { Session } from '../../verbs/support/session.js';

export type Offer = [word: string, meaning: string];

/** Leaves it to the shell. */
export const FILES: Offer = [':files', ''];

/** More than anyone reads, and few enough that no shell is slow to list them. */
const MOST_MOVES = 200;

/** The newest moves whose names start as typed. A flag named for an edge gets only the kinds that it can reach. */
function movesStarting(tree: Investigation, typed: string, key: string): Offer[] {
  const kinds = Object.hasOwn(PAIRINGS, key) ? PAIRINGS[key as EdgeVerb].map(([, to]) => to) : MOVE_KINDS;
  const offered = new Set<Move>();
  let [first, last]: { name: string; move: Move }[] = [];
  for (let move = tree.moves.length - 1; move >= 0; move--) {
    const name = tree.nameOf(move);
    if (!name.startsWith(typed) || !kinds.includes(tree.kindOf(move))) continue;
    if (offered.size < MOST_MOVES) offered.add(move);
    if (!first || name < first.name) first = { name, move };
    if (!last || name > last.name) last = { name, move };
  }
  // A shell types what all offers start with. With both ends of the order among them, that is true of those left out.
  if (first && last) offered.add(first.move).add(last.move);
  return [...offered].map((move) => [tree.nameOf(move), tree.kindOf(move) + SEPARATOR + tree.proseOf(move)]);
}

const listed = async ({ repo }: Session, meaning: string, ...args: string[]): Promise<Offer[]> =>
  (await repo.records(args)).map((word) => [word, meaning]);

/** What can be offered for each word that stands for a value in the help. */
const SOURCES: Record<string, (session: Session, typed: string, key: string) => Promise<Offer[]>> = {
  MOVE: async (session, typed, key) => movesStarting(await session.read(), typed, key),
  REV: async (session) => [
    ['HEAD', 'revision'],
    ...(await listed(
      session,
      'revision',
      'for-each-ref',
      '--format=%(refname:short)',
      'refs/heads',
      'refs/tags',
      'refs/remotes',
    )),
  ],
  REMOTE: (session) => listed(session, 'remote', 'remote'),
  TREE: (session) => listed(session, 'tree', 'for-each-ref', '--format=%(refname:lstrip=3)', 'refs/somatize/trees'),
};

export async function valuesFor([key, field]: [string, Field], typed: string, tree?: string): Promise<Offer[]> {
  if (field.choices) return field.choices.map((choice) => [choice, field.help]);
  const kinds = key === 'tree' ? ['TREE'] : (field.value?.split('|') ?? []);
  const offers = kinds.some((kind) => kind === 'FILE' || kind === 'PATH') ? [FILES] : [];
  const sources = kinds.flatMap((kind) => SOURCES[kind] ?? []);
  if (sources.length === 0) return offers;
  let session: Session | undefined;
  try {
    session = await Session.open({ tree, offline: true });
    for (const source of sources) for (const offer of await source(session, typed, kebab(key))) offers.push(offer);
  } catch (error) {
    // Outside a repository there is just nothing to offer.
    if (!(error instanceof Refusal)) throw error;
  } finally {
    await session?.close();
  }
  return offers;
}
