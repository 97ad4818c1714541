import { exec } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sizeInWords } from '../../format/limits.js';
import { Refusal } from '../../format/refusal.js';
import { shortId } from '../../format/text.js';
import { UNTIED } from '../../git/process.js';
import type { Repository } from '../../git/repository.js';
import { unpackCommit } from '../../git/trees.js';
import { parseProbeOutput } from './described.js';
import type { Graph } from './graph.js';

const MOST_OUTPUT = 64 * 1024 * 1024;

/** A repository's config may include a file that is committed, and then whoever commits would choose the command. */
async function refuseCommitted(repo: Repository): Promise<void> {
  const cwd = repo.workTree;
  const [scope, origin = ''] = await repo.records(['config', '-z', '--show-scope', '--show-origin', 'somatize.probe'], {
    cwd,
  });
  if (!cwd || scope === 'global' || !origin.startsWith('file:')) return;
  const file = origin.slice('file:'.length);
  if ((await repo.run(['--literal-pathspecs', 'ls-files', '--error-unmatch', '--', file], { cwd })).status !== 0)
    return;
  throw new Refusal(
    'untrusted-probe',
    `somatize.probe is set in ${file}, which is the repository's content and so is never run`,
    'If you trust it, set it yourself: git config somatize.probe COMMAND',
  );
}

/** Runs the user's probe in a temporary copy of the commit's files. */
export async function probeByCommand(repo: Repository, command: string, commit: string): Promise<Graph> {
  await refuseCommitted(repo);
  const temporary = mkdtempSync(join(tmpdir(), 'somatize-probe-'));
  try {
    const cwd = join(temporary, 'files');
    mkdirSync(cwd);
    await unpackCommit(repo, commit, cwd, join(temporary, 'index'));
    const env = { ...repo.place.env, ...UNTIED, SOMATIZE_COMMIT: commit, SOMATIZE_TOP: repo.workTree };
    const output = await new Promise<string>((resolve, reject) => {
      exec(command, { cwd, env, maxBuffer: MOST_OUTPUT, encoding: 'buffer' }, (error, stdout, stderr) => {
        if (!error) return resolve(stdout.toString());
        const why =
          String(error.code) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER'
            ? `its output is larger than the limit of ${sizeInWords(MOST_OUTPUT)}`
            : stderr.toString().trim().split('\n').at(-1)!.slice(0, 300) ||
              `it ended with ${error.signal ?? error.code}`;
        const hint = 'Mend the command in git config somatize.probe, or compare files alone with --files.';
        reject(new Refusal('bad-probe', `the probe failed at ${shortId(commit)}: ${why}`, hint));
      }).stdin?.end();
    });
    return parseProbeOutput(output.trim());
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
}
