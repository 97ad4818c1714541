import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRemote } from '../../src/index.js';
import { tamper } from '../support/forge.js';
import { root } from '../support/sandbox.js';
import { pair } from './team.js';

/** The command, outside any repository and with no git on the PATH. */
const withoutGit = (box, args, env = {}) =>
  box
    .at()
    .with({ PATH: '/nowhere', ...env })
    .exec(process.execPath, [join(root, 'bin/git-somatize.cjs'), ...args]);

test('a URL reads the same as a clone, with no git', async () => {
  const { box, a, b, hub, url } = await pair({ over: 'HTTP' });
  const digest = a.run(['keep'], { input: '--threshold 2.0' }).stdout.trim();
  a.ok('tried', 'try', '--under', 'q', '--cites', 'HEAD', '--ran', digest, '-m', 'Tried.');
  b.ok('suppose', 'h', '--under', 'q', '-m', 'Because.');
  a.ok('ask', 'aside', '--tree', 'study', '-m', 'Aside?');
  for (const repo of [b, a]) repo.ok('sync');
  a.ok('push', '--tree', 'study');
  hub.git('gc', '-q');
  for (const args of [['moves'], ['verify'], ['head'], ['search', 'because'], ['moves', '--tree', 'study']]) {
    expect(withoutGit(box, [...args, '--from', url]).stdout.trimEnd()).toBe(a.ok(...args));
  }
  expect(withoutGit(box, ['show', 'try', '--from', `${url}/`]).stdout).toContain('--threshold 2.0');
  expect(withoutGit(box, ['--from', url, 'status']).stdout).toContain('3 moves');
  const tree = await openRemote(url);
  expect(await tree.moves()).toEqual(a.json('moves'));
  await expect(tree.ask({ name: 'no', message: 'No?' })).rejects.toMatchObject({ code: 'not-a-repository' });
  await tree.close();
});

test('a remote whose HEAD names no branch is read', async () => {
  const { hub, url } = await pair({ over: 'HTTP' });
  hub.git('symbolic-ref', 'HEAD', 'refs/heads/master');
  expect((await (await openRemote(url)).moves()).moves).toMatchObject([{ name: 'q' }]);
});

test('a token is sent when asked for, and never shown', async () => {
  const { box, url, server } = await pair({ over: 'HTTP' });
  server.behave('token open/sesame');
  await expect(openRemote(url)).rejects.toMatchObject({ code: 'not-authorised' });
  expect((await (await openRemote(url, { token: 'open/sesame' })).moves()).moves).toHaveLength(1);
  const login = (password) => url.replace('//', `//user:${password}@`);
  expect(withoutGit(box, ['moves', '--from', url], { SOMATIZE_TOKEN: 'open/sesame' }).stdout).toContain('Why?');
  expect(withoutGit(box, ['moves', '--from', login('open%2Fsesame')]).stdout).toContain('Why?');
  const refused = withoutGit(box, ['moves', '--from', login('hunter2')]);
  expect([refused.status, refused.stderr.includes('SOMATIZE_TOKEN'), refused.stderr.includes('hunter2')]).toEqual([
    2,
    true,
    false,
  ]);
});

test('each way that a URL can fail names its cause', async () => {
  const { hub, url, server } = await pair({ over: 'HTTP' });
  await expect(openRemote(hub.cwd)).rejects.toThrow('http:// or https://');
  await expect(openRemote(url.replace('hub', 'absent'))).rejects.toThrow('404');
  await expect(openRemote(url, { tree: 'absent' })).rejects.toMatchObject({ code: 'no-journal' });
  tamper(hub, (events) => `${events}`.replace('Why?', 'How?'));
  const tree = await openRemote(url);
  await expect(tree.moves()).rejects.toMatchObject({ code: 'broken-chain' });
  expect((await tree.verify()).ok).toBe(false);
  server.behave('down');
  await expect(openRemote(url)).rejects.toMatchObject({ code: 'remote-failed' });
  await expect(openRemote((await pair({ over: 'HTTP', flags: ['--object-format=sha256'] })).url)).rejects.toThrow(
    'SHA-256',
  );
});
