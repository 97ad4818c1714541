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
  const waits = script(
    box.at(),
    'waits',
    `#!/bin/sh\necho "$GCM_INTERACTIVE $$" >'${box.path}/helper'\nexec sleep 170\n`,
  );
  const started = () => linesOf(join(box.path, 'helper'))[0];
  // On a busy machine, a short limit can pass before the helper has started.
  for (const seconds of [1, 5, 30]) {
    server.behave('');
    const b = clone(`b${seconds}`, '-c', `somatize.timeout=${seconds}`);
    b.git('config', 'credential.helper', waits);
    server.behave('token sesame');
    expect(warnings(b.run(['moves']))).toEqual([expect.stringContaining('did not answer in time')]);
    expect(names(b)).toEqual([]);
    if (started()) break;
  }
  const [interactive, pid] = started().split(' ');
  expect(interactive).toBe('never');
  await expect.poll(() => a.exec('ps', ['-o', 'stat=', '-p', pid]).stdout, { timeout: 30_000 }).toMatch(/^(Z.*)?\s*$/);
});
