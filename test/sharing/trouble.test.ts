import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { forge, tamper } from '../support/forge.js';
import { names, script } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { linesOf, pair, PINS, problems, refsIn, team, tipOf, TREE, warnings, watchNode } from './team.js';

test.each(['down', 'slow'])('a remote that is %s costs one warning, and gets the journal next time', async (mode) => {
  const { box, a, hub, server } = await team({ over: 'HTTP' });
  watchNode(box, 'unset GIT_CONFIG_PARAMETERS');
  a.git('config', 'somatize.timeout', '1');
  a.ok('ask', 'q', '-m', 'Why?');
  const code = a.commit('code');
  server.behave(mode);
  const pushed = a.exec('git', ['-c', 'http.extraHeader=X-Spared: 1', 'push', '-q']);
  expect(pushed).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: the reasoning was not sent.*\n$/),
  });
  expect([tipOf(hub, 'main'), tipOf(hub)]).toEqual([code, '']);
  server.behave('');
  a.git('config', '--unset', 'somatize.timeout');
  a.git('push');
  expect(tipOf(hub)).toBe(tipOf(a));
});

test.each([
  ['dies', 'kill -9 $PPID'],
  ['stalls', 'sleep 20'],
])('a remote at a path that %s costs one warning, and gets the journal next time', async (_, fault) => {
  const { a, hub } = await team();
  a.git('config', 'somatize.timeout', '1');
  a.ok('ask', 'q', '-m', 'Why?');
  const code = a.commit('code');
  script(hub, 'hooks/pre-receive', `#!/bin/sh\ngrep -q refs/somatize || exit 0\n${fault}\nexit 1\n`);
  expect(a.exec('git', ['push', '-q'])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: the reasoning was not sent.*\n$/),
  });
  expect([tipOf(hub, 'main'), tipOf(hub)]).toEqual([code, '']);
  rmSync(join(hub.cwd, 'hooks/pre-receive'));
  a.git('config', '--unset', 'somatize.timeout');
  a.git('push');
  expect(tipOf(hub)).toBe(tipOf(a));
});

test('with no limit set, a silent remote still holds up neither a push nor a first command for long', async () => {
  const { box, a, hub, server, clone } = await team({ over: 'HTTP' });
  const b = clone('b');
  watchNode(box, 'unset GIT_CONFIG_PARAMETERS');
  a.git('config', '--global', '--unset', 'somatize.timeout');
  a.ok('ask', 'q', '-m', 'Why?');
  const code = a.commit('code');
  server.behave('slow');
  const waiting = [a.start(['-c', 'http.extraHeader=X-Spared: 1', 'push']), b.start(['somatize', 'moves'])];
  for (const ran of await Promise.all(waiting))
    expect([ran.status, warnings(ran)]).toEqual([0, [expect.stringContaining('did not answer in time')]]);
  expect(tipOf(hub, 'main')).toBe(code);
});

test('a push that loses every race gives up, with one warning, and the code goes', async () => {
  const { a, hub } = await pair();
  const before = tipOf(hub);
  hub.write(`${TREE}.lock`, '');
  script(hub, 'hooks/pre-receive', '#!/bin/sh\ngrep refs/somatize/tree >>tries || :\n');
  a.ok('ask', 'more', '-m', 'More?');
  const code = a.commit('code');
  const pushed = a.exec('git', ['push']);
  expect([pushed.status, warnings(pushed).length, tipOf(hub, 'main'), tipOf(hub)]).toEqual([0, 1, code, before]);
  expect(linesOf(join(hub.cwd, 'tries'))).toHaveLength(5);
});

test('a remote that wants a password gets no hidden prompt', async () => {
  const { box, a, server, clone } = await pair({ over: 'HTTP' });
  const c = clone('c');
  watchNode(box, 'unset GIT_CONFIG_PARAMETERS');
  a.ok('ask', 'more', '-m', 'More?');
  server.behave('token sesame');
  const header = `http.extraHeader=Authorization: Basic ${btoa('user:sesame')}`;
  const pushing = inTerminal(a, 'git', ['-c', header, 'push']);
  const asking = script(box.at(), 'askpass', `#!/bin/sh\ntouch '${box.path}/asked'\n`);
  const reading = inTerminal(c.with({ GIT_ASKPASS: asking }), 'git', ['somatize', 'moves']);
  for (const terminal of [pushing, reading]) {
    expect((await terminal.exited).exitCode).toBe(0);
    expect(terminal.raw).toMatch(/warning: .*prompts disabled/);
  }
  expect(existsSync(join(box.path, 'asked'))).toBe(false);
});

describe.each(['a path', 'HTTP'])('over %s', (over) => {
  test('a remote that refuses the ref costs one warning, and the code goes', async () => {
    const { a, hub } = await team({ over });
    const hook = script(
      hub,
      'hooks/pre-receive',
      '#!/bin/sh\necho not here; echo nor here\n! grep -q refs/somatize/\n',
    );
    a.ok('ask', 'q', '-m', 'Why?');
    const code = a.commit('code');
    const pushed = a.exec('git', ['push']);
    expect([pushed.status, tipOf(hub, 'main')]).toEqual([0, code]);
    expect(warnings(pushed)).toEqual([expect.stringContaining('origin refused refs/somatize/tree')]);
    rmSync(hook);
    a.git('push');
    expect(tipOf(hub)).toBe(tipOf(a));
  });

  test('a tampered journal is refused, local work goes on, and doctor’s mend works', async () => {
    const { a, b, hub, clone } = await pair({ over });
    a.ok('ask', 'honest', '-m', 'Is it honest?');
    a.git('push');
    tamper(hub, (events) => `${events}`.replace('Is it honest', 'Is it forged'));
    b.git('fetch');
    const read = b.run(['moves']);
    expect(warnings(read)).toEqual([expect.stringMatching(/origin's journal was left out.*was changed/)]);
    expect(read.stdout).not.toContain('honest');
    expect(b.run(['ask', 'mine', '-m', 'Mine?'])).toMatchObject({ status: 0, stderr: '' });
    expect(b.ok('status')).toContain('left out');
    b.commit('code');
    const pushed = b.exec('git', ['push']);
    expect([pushed.status, warnings(pushed).length, b.run(['pull']).status]).toEqual([0, 1, 2]);
    expect(names(clone('c'))).toEqual([]);
    const [{ mend }] = problems(a);
    expect(a.exec('sh', ['-c', mend.slice(mend.indexOf('git push'))]).status).toBe(0);
    b.git('push');
    expect([names(hub), problems(b)]).toEqual([['q', 'honest', 'mine'], []]);
  });
});

test.each([
  ['of unknown kind', { kind: 'dream' }],
  ['that makes no sense', { kind: 'hang', ref: 'f'.repeat(64), payload: { under: 7 } }],
])('an event %s is kept, shared and ignored, with a notice', async (_, event) => {
  const { a, b, hub } = await pair();
  const [hash] = forge(a, [event]);
  a.ok('ask', 'after', '-m', 'And then?');
  a.git('push');
  expect(b.run(['pull']).stderr).toContain('1 event');
  expect([tipOf(hub), tipOf(b)]).toEqual([tipOf(a), tipOf(a)]);
  expect([b.json('status').ignored, names(b)]).toMatchObject([[{ event: hash }], ['q', 'after']]);
});

test.each([{ kind: 'move', v: 2 }, { kind: 'erase' }])('%o is left unmerged, with “upgrade”', async (event) => {
  const { a, hub } = await pair();
  forge(hub, [event]);
  const theirs = tipOf(hub);
  a.git('fetch');
  expect(a.run(['ask', 'mine', '-m', 'Mine?'])).toMatchObject({ status: 0, stderr: expect.stringMatching(/upgrade/i) });
  expect(warnings(a.exec('git', ['push']))).toHaveLength(1);
  expect([names(a), tipOf(hub)]).toEqual([['q', 'mine'], theirs]);
});

test('a journal that holds an erasure is not pushed', async () => {
  const { a, hub } = await pair();
  const before = tipOf(hub);
  forge(a, [{ kind: 'erase' }]);
  expect([a.run(['push']).status, tipOf(hub)]).toEqual([2, before]);
});

test.each([
  ['cut back', ({ hub }) => hub.git('update-ref', TREE, `${TREE}~`)],
  ['rewritten', ({ hub }) => (hub.git('update-ref', TREE, `${TREE}~`), hub.ok('note', 'main', '-m', 'Instead.'))],
  ['deleted', ({ clone }) => clone('plain').git('push', '-q', '--mirror')],
])('a journal that was %s there is kept here, reported and restored', async (how, damage) => {
  const made = await pair();
  const { a, hub } = made;
  a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
  a.git('push');
  damage(made);
  expect(warnings(a.run(['pull']))).toEqual([expect.stringContaining(how)]);
  expect(problems(a)).toMatchObject([{ text: expect.stringContaining(how), mend: 'git somatize push origin' }]);
  a.git('push');
  expect([names(hub), refsIn(hub, PINS).length, problems(a)]).toEqual([['q', 'try'], 1, []]);
});

test('while the chosen remote is down, nothing goes to another, and one that is up is not held back', async () => {
  const { box, a, server } = await team({ over: 'HTTP' });
  const fork = box.init('fork.git', '--bare');
  a.git('remote', 'add', 'fork', fork.cwd);
  a.ok('ask', 'q', '-m', 'Why?');
  server.behave('down');
  expect([a.run(['push']).status, fork.refs()]).toEqual([2, '']);
  expect(problems(a)).toMatchObject([{ subject: 'remote origin', mend: expect.stringContaining('ls-remote origin') }]);
  a.ok('init', 'fork');
  expect([a.run(['push']).status, names(fork)]).toEqual([2, ['q']]);
});

test('a remote that refuses only pins is reported as that, and gets the journal', async () => {
  const { a, hub } = await pair();
  script(hub, 'hooks/update', '#!/bin/sh\ncase $1 in */pins/*) exit 1 ;; esac\n');
  a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Tried.');
  expect(warnings(a.exec('git', ['push']))).toEqual([expect.stringContaining('pins were not sent')]);
  expect([a.run(['push']).status, tipOf(hub)]).toEqual([1, tipOf(a)]);
});

test('sync still sends to the remotes that are up', async () => {
  const { box, a, server } = await team({ over: 'HTTP' });
  const second = box.init('second.git', '--bare');
  a.git('remote', 'add', 'second', second.cwd);
  a.ok('init', 'second');
  a.ok('ask', 'q', '-m', 'Why?');
  server.behave('down');
  expect(a.run(['sync'])).toMatchObject({ status: 2, stderr: expect.stringContaining('origin: ') });
  expect(names(second)).toEqual(['q']);
});

test('a sync that is killed at any moment loses nothing, and the next one finishes', async () => {
  const { a, b, hub } = await pair();
  const [ours, theirs] = [await a.open({ offline: true }), await b.open()];
  const ROUNDS = 8;
  const began = performance.now();
  a.ok('sync');
  const whole = performance.now() - began;
  for (let round = 0; round < ROUNDS; round++) {
    await theirs.ask({ name: `b${round}`, message: 'B?' });
    await theirs.sync();
    await ours.tried({ name: `a${round}`, message: 'A.', cites: 'HEAD' });
    const sync = a.start(['somatize', 'sync'], { detached: true });
    const timer = setTimeout(() => process.kill(-sync.child.pid, 'SIGKILL'), whole * (0.4 + (1.2 * round) / ROUNDS));
    sync.child.on('exit', () => clearTimeout(timer));
    await sync;
    expect(await ours.verify()).toMatchObject({ ok: true });
  }
  a.ok('sync');
  expect([names(hub).length, tipOf(hub), problems(a)]).toEqual([1 + 2 * ROUNDS, tipOf(a), []]);
  expect(a.git('log', '-1').match(/· attempt/g)).toHaveLength(ROUNDS);
});

test('doctor finds a broken chain, an exposed commit and a harmful refspec, and its mends work', async () => {
  const { a } = await pair();
  const commit = a.commit('Measured\n\nSomatize-Tried: try');
  a.git('reset', '-q', '--hard', 'HEAD~');
  a.git('update-ref', '-d', PINS + commit);
  a.git('config', '--add', 'remote.origin.fetch', '+refs/somatize/*:refs/somatize/*');
  const found = problems(a);
  expect(found.map(({ subject }) => subject)).toEqual(['refspec', 'pins']);
  for (const { mend } of found) a.exec('sh', ['-c', mend]);
  expect(problems(a)).toEqual([]);
  tamper(a, (events) => `${events}`.replace('Measured', 'Imagined'));
  expect(a.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringMatching(/problem chain: .*\n.*reflog/) });
});
