import { isStoredName } from '../format/names.js';
import { listRefs } from '../git/ref-lists.js';
import { Journal } from '../journal/journal.js';
import { complete } from './completing.js';
import { OURS, type Remote, treeNameOf } from './remotes.js';
import type { Site } from './site.js';

/** Does something with the journals of several trees, which are open only meanwhile. */
export async function withTrees<T>(site: Site, refs: string[], use: (journals: Journal[]) => Promise<T>): Promise<T> {
  const journals = [...new Set(refs)].map((ref) =>
    ref === site.journal.ref ? site.journal : new Journal(site.repo, ref, (tip) => complete(site, tip)),
  );
  try {
    return await use(journals);
  } finally {
    for (const journal of journals) if (journal !== site.journal) await journal.close();
  }
}

/** The trees that are kept in a namespace, each by its local ref. */
export async function treesIn({ repo }: Site, { namespace }: Pick<Remote, 'namespace'>): Promise<string[]> {
  const refs = await listRefs(repo, `${namespace}tree`, `${namespace}trees`);
  return [...refs.keys()]
    .map((ref) => OURS + ref.slice(namespace.length))
    .filter((ref) => ref === `${OURS}tree` || isStoredName(treeNameOf(ref) ?? ''));
}
