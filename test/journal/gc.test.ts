import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pair } from '../sharing/team.js';
import { names, repository, script } from '../support/sandbox.js';

const QUIET_SUCCESS = { status: 0, stderr: '' };

test('git gc during writes loses nothing', async () => {
  const repo = repository();
  let writing = true;
  const collector = (async () => {
    while (writing) await repo.start(['gc', '-q']);
  })();
  const writes = [];
  for (let n = 0; n < 25; n++) writes.push(await repo.start(['somatize', 'ask', `q${n}`, '-m', 'Why?']));
  writing = false;
  await collector;
  expect(writes).toMatchObject(Array(25).fill(QUIET_SUCCESS));
  expect(repo.json('verify')).toMatchObject({ ok: true, checked: 25 });
});

// The real race is met once in thousands of writes. To git, a dangling link is a folder that vanished as it was made.
const sweep = (objects) => `(cd ${objects} && ln -s $(for n in $(seq 0 255); do printf 'gone/%02x ' $n; done) .)`;

/**
 * Puts a git on the PATH at which the first call of `command` finds its folders swept away, or every call if `always`.
 * The function given back counts those calls.
 */
function sweptDuring(repo, command, always = false) {
  const [box, real] = [repo.sandbox.at(), repo.exec('sh', ['-c', 'command -v git']).stdout.trim()];
  const swept = join(box.cwd, 'swept');
  box.write('swept/calls/.keep', '');
  box.write('swept/info/alternates', `${repo.cwd}/.git/objects\n`);
  box.exec('sh', ['-c', sweep(swept)]);
  const once = `mkdir ${swept}/calls/${always ? '$$' : 'first'} 2>/dev/null`;
  const divert = `case " $* " in *" ${command} "*) ${once} && export GIT_OBJECT_DIRECTORY=${swept} ;; esac`;
  script(box, 'bin/git', `#!/bin/sh\n${divert}\nexec ${real} "$@"\n`);
  return () => readdirSync(join(swept, 'calls')).length - 1;
}

/** Not through git, which would put its own folder first on the PATH. */
const directly = (repo, ...args) => repo.with({ LANGUAGE: 'de' }).exec('git-somatize', args);

test('a command writes although gc removes the folder that git was about to use', () => {
  const repo = repository();
  const sweeps = sweptDuring(repo, 'unpack-objects');
  expect(directly(repo, 'ask', 'q', '-m', 'Why?')).toMatchObject(QUIET_SUCCESS);
  expect([sweeps(), names(repo)]).toEqual([1, ['q']]);
  repo.git('fsck', '--strict');
});

test.each(['blob', 'tree', 'commit'])('so does the library, when that happens to a %s', async (type) => {
  const repo = repository();
  const sweeps = sweptDuring(repo, `-t ${type}`);
  await (await repo.open()).ask({ name: 'q', message: 'Why?' });
  expect([sweeps(), names(repo)]).toEqual([1, ['q']]);
  repo.git('fsck', '--strict');
});

test.each(['update-index', 'write-tree'])('so does a snapshot, when that happens to %s', (command) => {
  const repo = repository();
  repo.write('log.txt', 'edited\n');
  const sweeps = sweptDuring(repo, command);
  const ran = directly(repo, 'run', 'a', '--', 'true');
  expect([ran.status, sweeps()], ran.stderr).toEqual([0, 1]);
  const pin = repo.git('for-each-ref', '--format=%(objectname)', 'refs/somatize/pins');
  expect(repo.git('show', `${pin}:log.txt`)).toBe('edited');
});

test('so does a pull', async () => {
  const { a, b } = await pair();
  a.ok('ask', 'new', '-m', 'And?');
  a.ok('push');
  const sweeps = sweptDuring(b, 'fetch');
  expect(directly(b, 'pull')).toMatchObject(QUIET_SUCCESS);
  expect([sweeps(), names(b)]).toEqual([1, ['q', 'new']]);
});

test('so does a push, when that happens on the remote', async () => {
  const { a, hub } = await pair();
  hub.git('gc', '-q');
  const hook = `if mkdir once; then ${sweep('objects')}; else find objects -type l -delete; mkdir again; fi 2>/dev/null`;
  script(hub, 'hooks/pre-receive', `#!/bin/sh\n${hook}\n`);
  a.ok('ask', 'new', '-m', 'And?');
  expect(a.run(['push'])).toMatchObject(QUIET_SUCCESS);
  expect(readdirSync(hub.cwd)).toContain('again');
  expect(names(hub)).toEqual(['q', 'new']);
});

test('folders that stay away are reported in git’s words, and nothing is written', () => {
  const repo = repository();
  const [before, sweeps] = [repo.refs(), sweptDuring(repo, 'unpack-objects', true)];
  expect(directly(repo, 'ask', 'q', '-m', 'Why?')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('unable to create temporary file'),
  });
  expect([sweeps(), repo.refs()]).toEqual([5, before]);
});
