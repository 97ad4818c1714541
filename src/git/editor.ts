import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../format/refusal.js';
import type { Repository } from './repository.js';

// Prose may be Markdown, whose headings start with #, so it is a line of scissors that ends the text.
const SCISSORS = '# ------------------------ >8 ------------------------';

/** Lets the user write in git's editor. The text stays in `savedAs`, in case the write is then refused. */
export async function editText(
  repo: Repository,
  draft: string,
  prompt: string,
): Promise<{ text: string; savedAs: string }> {
  const editor = await repo.text(['var', 'GIT_EDITOR']);
  const path = join(repo.gitDir, 'somatize', 'EDITMSG');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `${draft}\n\n${SCISSORS}\n# ${prompt}\n# This line and those around it are left out. An empty text stops here.\n`,
  );
  // As git does it: the editor is a shell command, and the path its argument.
  const { status } = spawnSync('sh', ['-c', `${editor} "$@"`, editor, path], { stdio: 'inherit', env: repo.place.env });
  if (status !== 0) throw new Refusal('editor-failed', `the editor (${editor}) failed`, 'Give the text with -m or -F.');
  const text = readFileSync(path, 'utf8').split(SCISSORS)[0]!;
  writeFileSync(path, text);
  return { text, savedAs: path };
}
