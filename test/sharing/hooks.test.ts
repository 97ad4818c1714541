import { chmodSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { names, script } from '../support/sandbox.js';
import { hasConfiguredHooks, linesOf, pair, problems, refsIn, team, tipOf, watchNode } from './team.js';

/** The config, and every file in the git directory that has to do with hooks. */
function setUpOf(repo) {
  const git = join(repo.cwd, '.git');
  const files = readdirSync(git, { recursive: true }).filter((path) => path.includes('hooks'));
  const described = files.sort().map((path) => {
    const stat = lstatSync(join(git, path));
    return [path, stat.mode, stat.isFile() && readFileSync(join(git, path), 'latin1')];
  });
  return [readFileSync(join(git, 'config'), 'utf8'), described];
}

const RECORDS = 'echo "${0##*/} $1" >>../heard; cat >>../heard; . "$(dirname "$0")/neighbour"';

const IN_JAVASCRIPT = `const fs = require('fs');
fs.appendFileSync('../heard', require('path').basename(__filename) + ' ' + process.argv[2] + '\\n' + fs.readFileSync(0));
fs.readFileSync(__dirname + '/neighbour');
process.exit(Number(process.env.STATUS));`;

const EXISTING = {
  'a shell script that ends in exit': (repo, hook) =>
    script(repo, `.git/hooks/${hook}`, `#!/usr/bin/env bash\nset -euo pipefail\n${RECORDS}\nexit $STATUS`),
  'a shell script that ends in exec, as DVC’s do': (repo, hook) => {
    const tool = script(repo, `tools/${hook}`, `#!/bin/sh\n${RECORDS}\nexit $STATUS\n`);
    repo.write('tools/neighbour', ':\n');
    script(repo, `.git/hooks/${hook}`, `#!/bin/sh\nexec '${tool}' $@\n`);
  },
  'a script with no first line': (repo, hook) => script(repo, `.git/hooks/${hook}`, `${RECORDS}\nexit $STATUS\n`),
  'a link to a tracked script': (repo, hook) => {
    script(repo, 'tools/dispatch', `#!/bin/sh\n${RECORDS}\nexit $STATUS\n`);
    symlinkSync('../../tools/dispatch', join(repo.cwd, '.git/hooks', hook));
  },
  'a program in another language': (repo, hook) =>
    script(repo, `.git/hooks/${hook}`, `#!/usr/bin/env node\n${IN_JAVASCRIPT}`),
  'a program that starts as shell': (repo, hook) =>
    script(repo, `.git/hooks/${hook}`, `#!/bin/sh\n':' //; exec node "$0" "$@"\n${IN_JAVASCRIPT}`),
};

describe.each(Object.keys(EXISTING))('beside %s', (kind) => {
  test('it keeps its input and exit status, installing twice changes nothing, and uninstall restores it', async () => {
    const made = await team({ init: false });
    const a = made.a.with({ STATUS: '0' });
    a.write('.git/hooks/neighbour', ':\n');
    for (const hook of ['pre-push', 'post-rewrite']) EXISTING[kind](a, hook);
    const before = setUpOf(a);
    a.ok('init');
    const installed = setUpOf(a);
    a.ok('init');
    expect([setUpOf(a), problems(a)]).toEqual([installed, []]);

    const [base, old] = [tipOf(a, 'HEAD'), a.commit('Work\n\nSomatize-Tried: try')];
    a.git('commit', '-q', '--amend', '-m', 'Reworded');
    const amended = tipOf(a, 'HEAD');
    expect(a.with({ STATUS: '3' }).exec('git', ['push']).status).toBe(1);
    // A hook that called itself would never end, and vitest cannot stop a synchronous call.
    for (let n = 0; n < 2; n++) expect(a.exec('git', ['push'], { timeout: 60_000 }).status).toBe(0);
    const pushed = ['pre-push origin', `refs/heads/main ${amended} refs/heads/main ${base}`];
    expect(linesOf(join(a.cwd, '../heard'))).toEqual([
      'post-rewrite amend',
      `${old} ${amended}`,
      ...pushed,
      ...pushed,
      'pre-push origin',
    ]);
    expect([made.hub.json('here', 'main').related.length, names(made.hub)]).toEqual([1, ['try']]);

    a.ok('uninstall');
    expect([names(a), setUpOf(a)]).toEqual([['try'], before]);
    expect(a.refs()).not.toMatch(/somatize-remotes|refs\/notes/);
  });
});

test('a hook that was turned off stays off', async () => {
  const { a, hub } = await team({ init: false });
  a.write('.git/hooks/pre-push', '#!/bin/sh\nexit 1\n');
  a.ok('init');
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  expect(names(hub)).toEqual(['q']);
});

test.for(['before', 'after'])('Git LFS, set up %s us, still uploads its files', async (when, { skip }) => {
  const { a, hub } = await team({ init: when === 'after' });
  if (a.exec('git', ['lfs', 'version']).status !== 0) skip();
  a.git('lfs', 'install', '--skip-repo');
  a.git('lfs', 'track', '*.bin');
  a.ok('init');
  a.commit('Large\n\nSomatize-Tried: try', { 'weights.bin': 'many bytes' });
  a.git('push');
  expect([names(hub), existsSync(join(hub.cwd, 'lfs/objects'))]).toEqual([['try'], true]);
});

test.for(['before', 'after'])(
  'pre-commit, set up %s us, still runs, and init renews our lines',
  async (when, { skip }) => {
    const { a, hub } = await team({ init: when === 'after' });
    if (a.exec('pre-commit', ['--version']).status !== 0) skip();
    const check = { id: 'check', name: 'check', entry: 'test ! -e ../fail', language: 'system', pass_filenames: false };
    a.commit('Check', { '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [check] }] }) });
    expect(a.exec('pre-commit', ['install', '-t', 'pre-push']).status).toBe(0);
    // Our lines, which it has moved aside, as an earlier version wrote them.
    a.exec('sh', ['-c', `sed -i.bak 's/"$@" || exit$/"$@" || :/' .git/hooks/pre-push.legacy && rm .git/hooks/*.bak`]);
    expect(a.run(['doctor']).stdout.includes('would leak')).toBe(when === 'after' && !hasConfiguredHooks(a));
    a.ok('init');
    a.ok('ask', 'q', '-m', 'Why?');
    const fail = a.write('../fail', '');
    expect(a.exec('git', ['push']).status).toBe(1);
    rmSync(fail);
    a.git('push');
    expect([names(hub), tipOf(hub, 'main'), problems(a)]).toEqual([['q'], tipOf(a, 'HEAD'), []]);
    a.ok('uninstall');
    expect(a.exec('grep', ['-rl', 'git somatize', '.git/hooks', '.git/config']).stdout).toBe('');
  },
);

const SHARED = {
  tracked: (repo) => (repo.git('config', 'core.hooksPath', '.githooks'), '.githooks'),
  global: (repo) => (repo.git('config', '--global', 'core.hooksPath', '~/hooks'), '../home/hooks'),
  linked(repo) {
    rmSync(join(repo.cwd, '.git/hooks'), { recursive: true });
    symlinkSync('../.githooks', join(repo.cwd, '.git/hooks'));
    return '.githooks';
  },
  husky(repo) {
    repo.git('config', 'core.hooksPath', '.husky/_');
    for (const hook of ['pre-push', 'post-commit', 'post-rewrite', 'post-merge']) {
      script(repo, `.husky/_/${hook}`, '#!/bin/sh\nown=${0%/*/*}/${0##*/}\n[ ! -f "$own" ] || sh -e "$own" "$@"\n');
    }
    return '.husky';
  },
};

test.each(Object.keys(SHARED))('a %s hooks folder is never written to', async (kind) => {
  const { a, hub } = await team({ init: false });
  const folder = SHARED[kind](a);
  a.write(`${folder}/README`, 'ours');
  const listing = () => readdirSync(join(a.cwd, folder), { recursive: true });
  const [before, setting] = [listing(), a.exec('git', ['config', 'core.hooksPath'])];
  const { hooks } = JSON.parse(a.in(folder.startsWith('..') ? '.' : folder).ok('init', '--json'));
  expect([listing(), a.exec('git', ['config', 'core.hooksPath'])]).toEqual([before, setting]);
  const manual = hasConfiguredHooks(a) ? 0 : 4;
  expect([hooks.to_add.length, problems(a).length]).toEqual([manual, manual]);
  expect(a.json('status').sharing.remotes).toMatchObject([{ hooked: manual === 0 }]);
  for (const { file, lines } of hooks.to_add) {
    expect(a.ok('init')).toContain(lines.join('\n'));
    script(a.sandbox.at(), file.slice(a.sandbox.path.length), `#!/bin/sh\n${lines.join('\n')}\n`);
  }
  a.commit('Work\n\nSomatize-Tried: try');
  expect(a.ok('status')).toContain('git push sends that');
  a.git('push', '--dry-run');
  expect(tipOf(hub)).toBe('');
  a.git('push');
  expect([names(hub), problems(a)]).toEqual([['try'], []]);
});

test('doctor reports a hook that git will not run, and its mend works', async () => {
  const { a } = await team();
  const hook = join(a.cwd, '.git/hooks/pre-push');
  const damages = hasConfiguredHooks(a)
    ? [
        () => a.git('config', 'hook.somatize-pre-push.enabled', 'false'),
        () => a.git('config', '--remove-section', 'hook.somatize-pre-push'),
      ]
    : [() => chmodSync(hook, 0o644), () => script(a, '.git/hooks/pre-push', '#!/bin/sh\n# regenerated\n')];
  for (const damage of [...damages, () => a.write('.git/somatize/hooks/pre-push', '')]) {
    damage();
    const found = problems(a);
    expect(found).toMatchObject([{ subject: expect.stringContaining('hook') }]);
    a.exec('sh', ['-c', found[0].mend]);
    expect(problems(a)).toEqual([]);
  }
});

test('doctor notices when core.hooksPath leads git away from the hooks that were installed', async () => {
  const { a, hub } = await team();
  a.git('config', 'core.hooksPath', '.githooks');
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  const runs = hasConfiguredHooks(a);
  expect([tipOf(hub) !== '', problems(a).some(({ subject }) => subject.includes('pre-push'))]).toEqual([runs, !runs]);
});

test('with Node off the PATH the hooks still work, and with the package gone git does', async () => {
  const { box, a, hub } = await team();
  const tools = box.at('tools');
  tools.write('.keep', '');
  for (const name of ['git', 'sh', 'cat', 'sed', 'grep']) {
    symlinkSync(a.exec('sh', ['-c', `command -v ${name}`]).stdout.trim(), join(tools.cwd, name));
  }
  const editor = a.with({ PATH: tools.cwd });
  editor.commit('Work\n\nSomatize-Tried: try');
  editor.git('push');
  expect(names(hub)).toEqual(['try']);
  a.ok('ask', 'q', '-m', 'Why?');
  a.write('.git/somatize/hooks/installed.sh', 'somatize_program=/gone\n');
  const commit = ['commit', '-q', '--allow-empty', '-m'];
  for (const args of [
    // Both post-commit and post-rewrite have work here.
    [...commit, 'Reworded\n\nSomatize-Tried: try', '--amend'],
    [...commit, 'More\n\nSomatize-Tried: more'],
    ['push', '-qf'],
  ]) {
    expect(editor.exec('git', args)).toMatchObject({ status: 0, stderr: expect.stringMatching(/^hint: .*\n$/) });
  }
});

test('a hook with nothing to do starts no Node and opens no connection', async () => {
  const { box, a, b, server } = await pair({ over: 'HTTP' });
  // A pin that is held back for good must not keep the hook busy.
  a.commit('Measured\n\nSomatize-Tried: try');
  a.git('reset', '-q', '--hard', 'HEAD~');
  a.git('push');
  b.ok('pull');
  const started = watchNode(box);
  const requestsOf = (repo, ...args) => -server.requests().length + (repo.git(...args), server.requests().length);
  a.commit('One', { one: '1' });
  a.git('commit', '-q', '--amend', '-m', 'One, amended');
  a.git('push');
  expect(requestsOf(a, 'push')).toBe(requestsOf(a, 'push', '--no-verify'));
  b.git('pull');
  b.git('checkout', '-qb', 'side', 'HEAD~');
  for (const name of ['two', 'three']) b.commit(name, { [name]: name });
  expect([requestsOf(b, 'rebase', 'main'), requestsOf(b, 'checkout', 'main'), requestsOf(b, 'merge', 'side')]).toEqual([
    0, 0, 0,
  ]);
  expect(started()).toEqual([]);
});

test('post-commit with nothing to do uses only builtins', async () => {
  const { a } = await team();
  a.commit('Plain\n\nWith a body.');
  const shell = a.exec('sh', ['-c', 'command -v sh']).stdout.trim();
  const hook = hasConfiguredHooks(a)
    ? ['-c', a.git('config', 'hook.somatize-post-commit.command')]
    : ['.git/hooks/post-commit'];
  const { status, stderr } = a.with({ PATH: '/nowhere' }).exec(shell, ['-eux', ...hook]);
  const commands = new Set(stderr.match(/(?<=^\++ )[^\s=]+(?= |$)/gm).filter((word) => !word.startsWith('somatize_')));
  expect([status, stderr.includes('not found')]).toEqual([0, false]);
  expect(['[', "'['", '.', ':', 'return', 'read', 'for', 'case']).toEqual(expect.arrayContaining([...commands]));
});

test('a hook leaves the index of a partial commit alone, and works in a submodule', async () => {
  const { box, hub, url } = await team({ init: false });
  box.init('top').git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', url, 'part');
  const part = box.at('top/part');
  part.ok('init');
  for (const file of ['log.txt', 'staged']) part.git('add', part.write(file, 'changed'));
  part.git('commit', '-qm', 'Part\n\nSomatize-Tried: try', 'log.txt');
  part.git('commit', '-q', '--amend', '-m', 'Reworded', 'log.txt');
  part.git('push');
  expect([part.git('status', '--porcelain'), hub.json('here', 'main').related.length]).toEqual(['A  staged', 1]);
  expect(box.at('top').refs()).not.toContain('somatize');
});

test('uninstall of one remote leaves the other, and a copy of the clone keeps to itself', async () => {
  const { box, a } = await team();
  const second = box.init('second.git', '--bare');
  a.git('remote', 'add', 'second', second.cwd);
  a.ok('init', 'second');
  a.ok('uninstall', 'origin');
  cpSync(a.cwd, `${a.cwd}-copy`, { recursive: true });
  box.at('a-copy').commit('Work\n\nSomatize-Tried: try');
  box.at('a-copy').ok('sync');
  expect([names(second), refsIn(box.at('hub.git'), 'refs/somatize'), names(a)]).toEqual([['try'], [], []]);
});
