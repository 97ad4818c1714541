import { NOBODY } from '../format/commit.js';
import { Pack } from './pack.js';
import type { Repository } from './repository.js';

// Notes are filed under their commit's first two digits, so changing one rewrites two small trees. Git reads any fan-out.
const FAN = 2;
/** More objects than this are kept as a pack, as a fetch would keep them. */
const MOST_LOOSE = 100;

/** A tree's entries as `Pack.addTree` takes them. */
async function entriesOf(repo: Repository, name: string | undefined): Promise<Map<string, string>> {
  const tree = name === undefined ? undefined : await repo.objects.read(name);
  const entries = new Map<string, string>();
  for (let at = 0; tree && at < tree.size;) {
    const nameEnd = tree.bytes.indexOf(0, at);
    const [mode, file] = tree.bytes.toString('latin1', at, nameEnd).split(' ');
    at = nameEnd + 1 + tree.id.length / 2;
    entries.set(mode === '40000' ? `${file}/` : file!, tree.bytes.toString('hex', nameEnd + 1, at));
  }
  return entries;
}

export interface NotesChange {
  /** What the ref must hold now. */
  from: string | undefined;
  /** Whether the notes that it holds are kept, which they can be only if this function wrote them. */
  keep: boolean;
  /** The text for each commit, which need not be in this repository. An empty text removes its note. */
  notes: Map<string, string>;
  message: string;
  at: number;
}

/**
 * Starts storing the notes, and gives a function that moves the ref to them. They are one commit with no parent, since a
 * view needs no history.
 */
export async function stageNotes(repo: Repository, ref: string, change: NotesChange): Promise<() => Promise<void>> {
  const { from, keep, notes, message, at } = change;
  const pack = new Pack(repo.objectFormat);
  const root = await entriesOf(repo, keep ? `${from}^{tree}` : undefined);
  const folders = new Map<string, Map<string, string>>();
  for (const [commit, text] of notes) {
    const name = `${commit.slice(0, FAN)}/`;
    const folder = folders.get(name) ?? (await entriesOf(repo, root.get(name)));
    folders.set(name, folder);
    if (text === '') folder.delete(commit.slice(FAN));
    else folder.set(commit.slice(FAN), pack.add('blob', text));
  }
  for (const [name, folder] of folders) {
    if (folder.size > 0) root.set(name, pack.addTree(folder));
    else root.delete(name);
  }
  const to = pack.addCommit(pack.addTree(root), [], NOBODY, at, message);
  const storing: Promise<unknown> =
    notes.size > MOST_LOOSE ? repo.text(['index-pack', '--stdin'], { input: pack.bytes() }) : repo.store(pack);
  // The caller may never ask for the outcome.
  storing.catch(() => {});
  return () => storing.then(() => repo.refs.update([{ ref, to, from: from ?? null }]));
}
