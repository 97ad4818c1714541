import { join } from 'node:path';
import { expect, test } from 'vitest';
import { names, script } from '../support/sandbox.js';
import { expectToTravel, linesOf, team, warnings } from './team.js';

test.each(['http.proxy', 'remote.origin.proxy'])('everything goes through %s', async (key) => {
  const made = await team({ over: 'HTTP' });
  const { a, server } = made;
  server.behave('proxied');
  expect(a.run(['pull'])).toMatchObject({ status: 2, stderr: expect.stringContaining('403') });
  a.git('config', '--global', key, server.proxy);
  await expectToTravel(made);
});

test('a credential helper answers for the hook, a clone’s first command and pull', async () => {
  const made = await team({ over: 'HTTP' });
  const { box, a, url, server } = made;
  server.behave('token sesame');
  box.at('home').write('.git-credentials', `http://user:sesame@${new URL(url).host}\n`);
  a.git('config', '--global', 'credential.helper', 'store');
  await expectToTravel(made);
});

test('a credential helper that never answers is told not to ask, and is stopped', async () => {
  const { box, a, server, clone } = await team({ over: 'HTTP' });
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  const b = clone('b');
  server.behave('token sesame');
  const waits = `#!/bin/sh\necho "$GCM_INTERACTIVE $$" >'${box.path}/helper'\nexec sleep 170\n`;
  b.git('config', 'credential.helper', script(box.at(), 'waits', waits));
  b.git('config', 'somatize.timeout', '2');
  expect(warnings(b.run(['moves']))).toEqual([expect.stringContaining('did not answer in time')]);
  const [interactive, pid] = linesOf(join(box.path, 'helper'))[0].split(' ');
  expect([interactive, names(b)]).toEqual(['never', []]);
  await expect.poll(() => b.exec('ps', ['-o', 'stat=', '-p', pid]).stdout).toMatch(/^(Z.*)?\s*$/);
});
