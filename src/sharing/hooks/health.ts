import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { firstLine, shellWord } from '../../format/text.js';
import type { Repository } from '../../git/repository.js';
import { isExecutable } from '../../journal/files.js';
import { type Check, fine, INIT, trouble } from '../check.js';
import { textOf } from './files.js';
import {
  callingFile,
  configuredHooks,
  configuredName,
  editedFile,
  type HooksFolder,
  hooksFolder,
  scriptsAreCurrent,
} from './install.js';
import { callsScript, type Hook, HOOKS, ignoresRefusal, linesFor, LOCATE } from './lines.js';

/** What the handler answers to a probe. */
export const ALIVE = 'git somatize hooks can run';

// The hooks themselves are never run: they may start the user's tests, or upload files.
async function checkHook(repo: Repository, folder: HooksFolder, hook: Hook): Promise<Check> {
  const subject = `hook ${hook}`;
  const [configured, name] = [await configuredHooks(repo, hook), configuredName(hook)];
  if (configured?.includes(name)) return fine(subject, 'git runs it from its config');
  const off = [`hook.${name}.enabled`, `hook.${hook}.enabled`].find((key) => repo.config.flag(key) === false);
  if (configured && off) return trouble(subject, `${off} is false`, `git config ${off} true`);
  const [run, file] = [join(folder.path, hook), callingFile(folder, hook)];
  if (!file) {
    const byHand = [`Put these lines at the top of ${editedFile(folder, hook)}:`, ...linesFor(hook)].join('\n');
    return trouble(
      subject,
      `git runs ${run}, which does not lead to it`,
      configured || folder.isPrivate ? INIT : byHand,
    );
  }
  if (!isExecutable(run)) {
    return trouble(subject, `git cannot run ${run}`, `chmod +x ${shellWord(run)}`);
  }
  const text = textOf(file);
  if (/^#!.*\r$/m.test(text)) return trouble(subject, `${file} has CRLF line ends`, 'Save it with LF line ends.');
  if (ignoresRefusal(text)) {
    const mend = folder.isPrivate ? INIT : 'End the line that calls our script with: || exit';
    return trouble(subject, `${file} does not let us stop a push that would leak`, mend);
  }
  const leaves = text.search(/^(exit\b|exec [^<>\d])/m);
  return leaves < 0 || callsScript(hook, text.slice(0, leaves))
    ? fine(subject, `git runs it from ${file}`)
    : trouble(subject, `${file} ends before it reaches our lines`, 'Move them to the top of the file.');
}

/** Starts Node as a hook would, from where hooks run. */
function checkLaunch(repo: Repository): Check {
  const subject = 'hook scripts';
  if (!scriptsAreCurrent(repo)) return trouble(subject, 'they are missing, or from another version', INIT);
  const probe = [...LOCATE, '. "$somatize/common.sh"', 'somatize_run probe'].join('\n');
  const { stdout, stderr, error } = spawnSync('sh', ['-c', probe], {
    cwd: repo.workTree ?? repo.gitDir,
    env: { ...repo.place.env, GIT_DIR: repo.gitDir },
    encoding: 'utf8',
  });
  if (stdout?.trim() === ALIVE) return fine(subject, 'they are current, and start git-somatize');
  return trouble(subject, `they cannot start git-somatize: ${firstLine(error?.message ?? stderr, 200)}`, INIT);
}

export async function checkHooks(repo: Repository): Promise<Check[]> {
  const folder = await hooksFolder(repo);
  return [...(await Promise.all(HOOKS.map((hook) => checkHook(repo, folder, hook)))), checkLaunch(repo)];
}
