// node test/bench/generate.js DIR SHAPE MOVES
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { COMMITS, investigation } from './shapes.js';
import { withTrials } from './trials.js';

const AUTHOR = 'Author A <a@example.org>';
const REF = 'refs/somatize/tree';

export const gitIn = (cwd, env) => (args, input) =>
  execFileSync('git', args, { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity, stdio: 'pipe' }).trimEnd();

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;

const commit = (ref, time, message, path, content) =>
  `commit ${ref}\ncommitter ${AUTHOR} ${time} +0000\n${data(message)}M 100644 inline ${path}\n${data(content)}`;

/** A repository with a line of commits tagged c1, c2… */
export function codeRepository(cwd, env) {
  execFileSync('git', ['init', '-q', '--initial-branch=main', cwd], { env });
  const git = gitIn(cwd, env);
  git(['config', 'user.name', 'Author A']);
  git(['config', 'user.email', 'a@example.org']);
  const commits = Array.from({ length: COMMITS }, (_, n) => {
    const tag = `reset refs/tags/c${n + 1}\nfrom refs/heads/main\n`;
    return commit('refs/heads/main', 1_700_000_000 + n, `Change ${n + 1}`, 'train.py', `threshold = ${n}\n`) + tag;
  });
  git(['fast-import', '--quiet'], commits.join(''));
  git(['reset', '-q', '--hard']);
  return git;
}

/** `apply` makes a few large commits. A journal that grew by hand has one for each move, and is slower to read. */
function oneCommitPerMove(git, rewrite = (text) => text) {
  const parts = git(['rev-list', '--reverse', REF]).split('\n');
  const text = parts.map((id) => `${git(['cat-file', 'blob', `${id}:events.jsonl`])}\n`).join('');
  const writes = rewrite(text).split(/^(?=\{"actor":"[^"]*","at":"[^"]*","kind":"move")/m);
  const commits = writes.map((events, n) => {
    const last = events.split('\n').findLast((line) => line.startsWith('{"actor"'));
    const message = `write\n\nSomatize-Head: ${createHash('sha256').update(last).digest('hex')}\n`;
    return commit('refs/split', 1_700_000_000 + n, message, 'events.jsonl', events);
  });
  // Left to itself, fast-import stores each write as a delta of the last. Writes are loose, and gc finds no use for that.
  git(['fast-import', '--quiet', '--depth=0'], commits.join(''));
  git(['update-ref', '--stdin'], `update ${REF} refs/split\ndelete refs/split\n`);
  git(['reflog', 'expire', '--expire=now', '--all']);
  git(['gc', '-q', '--prune=now']);
}

/** Makes a repository with a generated investigation, and gives its names by verb. */
export async function generate(cwd, shape, moves, env = process.env, seed = 1) {
  const git = codeRepository(cwd, env);
  const { lines, names } = investigation(shape, moves, seed);
  const { open } = await import('../../dist/lib/index.js');
  const tree = await open({ cwd, env });
  await tree.apply({ lines });
  await tree.close();
  oneCommitPerMove(git, shape === 'measured' ? withTrials : undefined);
  rmSync(join(cwd, '.git', 'somatize', 'cache'), { recursive: true });
  return names;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, shape, moves] = process.argv.slice(2);
  await generate(folder, shape, Number(moves));
}
