import { readFileSync } from 'node:fs';
import { redactText } from '../../format/credentials.js';
import { Refusal } from '../../format/refusal.js';
import { counted, firstLine, shellWord, shortId } from '../../format/text.js';
import type { Repository } from '../../git/repository.js';
import { readCommit } from '../../git/revisions.js';
import { type Leaks, leaksIn } from '../../sharing/hooks/leaks.js';
import { pushAbove } from '../../sharing/hooks/push-above.js';
import { ifSetUp, remoteNames } from '../../sharing/remotes.js';
import { inHook } from '../../sharing/site.js';
import type { Session } from '../../verbs/support/session.js';

const MOST_LISTED = 10;

async function listed(repo: Repository, { commits, needsAtomic, doubt, trees }: Leaks): Promise<string[]> {
  const lines = trees.map((tree) => `${tree ? `the tree ${tree}` : 'the reasoning'}, which is not shared there`);
  if (commits.length === 0) return lines;
  const lack = doubt ? `may lack (${doubt})` : needsAtomic ? 'would lack if it refused a branch' : 'lack';
  lines.push(`${counted(commits.length, 'pinned commit')} that its branches and tags ${lack}, and any secret inside:`);
  for (const commit of commits.slice(0, MOST_LISTED)) {
    lines.push(`  ${shortId(commit)} ${firstLine((await readCommit(repo, commit))?.subject ?? '')}`);
  }
  return commits.length > MOST_LISTED ? [...lines, `  and ${commits.length - MOST_LISTED} more`] : lines;
}

function waysOut({ config }: Repository, remote: string, { commits, needsAtomic, trees }: Leaks): string[] {
  const word = shellWord(redactText(remote).text);
  // Git refuses --all for a remote that is a mirror.
  const git = config.flag(`remote.${remote}.mirror`) ? `git -c ${shellWord(`remote.${remote}.mirror=false`)}` : 'git';
  const name = remoteNames(config).includes(remote) ? word : 'REMOTE';
  return [
    ...(needsAtomic && commits.length > 0
      ? ['To send those pins with their branches or not at all, add --atomic.']
      : []),
    `To send the code alone: ${git} push --all ${word} && ${git} push --tags ${word}`,
    ...(ifSetUp(config, remote) ? [] : [`To share the reasoning there: git somatize init ${name}`]),
    ...trees.flatMap((tree) => (tree ? `To share ${tree}: git somatize push ${name} --tree ${shellWord(tree)}` : [])),
    ...(commits.length === 0
      ? []
      : [
          `To send the pinned code: git somatize push ${name} --pins; or always: git config somatize.pins always`,
          'To drop a pin for good: git somatize unpin COMMIT',
        ]),
    'To send all of it this once, add --no-verify.',
  ];
}

/** Stops a push that would leak. */
export async function guard({ repo }: Session, [remote = '', url = remote]: string[]): Promise<void> {
  const push = { remote, url, input: readFileSync(0, 'utf8'), words: pushAbove().words };
  const leaks = await leaksIn(repo, push, inHook(repo));
  const lines = await listed(repo, leaks);
  if (lines.length === 0) return;
  const cause = [`git somatize stopped this push, which would send ${redactText(remote).text}:`, ...lines];
  throw new Refusal('would-leak', cause.join('\n  '), waysOut(repo, remote, leaks).join('\n'));
}
