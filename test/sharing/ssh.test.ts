import { existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { names, script } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { expectToTravel, listen, team, tipOf } from './team.js';

const SSHD = '/usr/sbin/sshd';
// Run by root, it needs this folder, which its service would have made.
const canServe =
  existsSync(SSHD) && (process.getuid() !== 0 || process.platform !== 'linux' || existsSync('/run/sshd'));

/** A team whose remote is behind a real OpenSSH server, with keys and settings of its own on both sides. */
async function overSsh() {
  const { box, a, hub, clone } = await team();
  const home = box.at('home');
  const at = (name) => join(home.cwd, name);
  for (const key of ['host', 'user']) home.exec('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  home.write('banner', 'Welcome to the cluster.\n');
  const settings = [
    `HostKey ${at('host')}`,
    `AuthorizedKeysFile ${at('user.pub')}`,
    `Banner ${at('banner')}`,
    `SetEnv HOME=${home.cwd} GIT_CONFIG_NOSYSTEM=1 "PATH=${box.env.PATH}"`,
    'AuthenticationMethods publickey',
    'KexAlgorithms curve25519-sha256',
    'StrictModes no',
    'PermitUserRC no',
  ];
  const [port] = await listen(
    box,
    'sshd.js',
    SSHD,
    '-E',
    at('sshd.log'),
    '-f',
    home.write('sshd', settings.join('\n')),
  );
  const know = (key) => home.write('known', key ? `[127.0.0.1]:${port} ${readFileSync(at(`${key}.pub`))}` : '');
  know('host');
  const client = `IdentityFile ${at('user')}\nIdentitiesOnly yes\nUserKnownHostsFile ${at('known')}\nGlobalKnownHostsFile none`;
  const ssh = `ssh -F ${home.write('ssh', client)}`;
  a.git('config', '--global', 'core.sshCommand', ssh);
  const url = `ssh://${userInfo().username}@127.0.0.1:${port}${hub.cwd}`;
  a.git('remote', 'set-url', 'origin', url);
  const askpass = script(home, 'askpass', `#!/bin/sh\ntouch '${at('asked')}'\n`);
  return {
    a,
    hub,
    url,
    ssh,
    home,
    know,
    clone: (name) => box.clone(url, name),
    /** A clone that has not yet asked for the journal, on a desktop where ssh could open a window to ask in. */
    desktop() {
      clone('c').git('remote', 'set-url', 'origin', url);
      return box.at('c').with({ DISPLAY: 'none', SSH_ASKPASS: askpass, SSH_ASKPASS_REQUIRE: 'force' });
    },
    wasAsked: () => existsSync(at('asked')),
  };
}

/** Gives all that a command wrote to its terminal. */
async function atTerminal(repo, args, passphrase?) {
  const terminal = inTerminal(repo, 'git', args);
  if (passphrase) {
    await terminal.until('Enter passphrase');
    terminal.type(`${passphrase}\r`);
  }
  expect((await terminal.exited).exitCode, terminal.raw).toBe(0);
  return terminal.raw;
}

describe.skipIf(!canServe)('over SSH', () => {
  test('the journal and its pins travel', async () => expectToTravel(await overSsh()));

  test('a shared connection that outlives our git does not keep a command waiting', async () => {
    const { a, url, ssh, home } = await overSsh();
    const shared = `${ssh} -o ControlMaster=auto -o ControlPath=${home.cwd}/c -o ControlPersist=60`;
    const control = (order) => a.exec('sh', ['-c', `${shared} -O ${order} ${new URL(url).hostname}`]).status;
    onTestFinished(() => void control('exit'));
    a.ok('ask', 'q', '-m', 'Why?');
    const pushed = a.with({ GIT_SSH_COMMAND: shared }).run(['push']);
    expect([pushed.status, pushed.stdout, control('check')]).toEqual([0, 'sent 1 move to origin\n', 0]);
  });

  test('a passphrase is asked for only by a command that was told to connect', async () => {
    const { a, hub, home, desktop, wasAsked } = await overSsh();
    home.exec('ssh-keygen', ['-q', '-p', '-a', '1', '-P', '', '-N', 'open sesame', '-f', 'user']);
    a.ok('ask', 'q', '-m', 'Why?');
    const code = a.commit('code');
    const pushing = await atTerminal(a, ['push'], 'open sesame');
    expect(pushing.match(/Enter passphrase/g)).toHaveLength(1);
    expect(pushing).toMatch(/warning: the reasoning was not sent: .*Permission denied.*git somatize push/);
    expect([tipOf(hub, 'main'), tipOf(hub)]).toEqual([code, '']);
    await atTerminal(a, ['somatize', 'push'], 'open sesame');
    expect(names(hub)).toEqual(['q']);
    expect(await atTerminal(desktop(), ['somatize', 'moves'])).toMatch(/warning: could not ask .*Permission denied/);
    expect(wasAsked()).toBe(false);
  });

  test.each([
    ['unknown', undefined],
    ['changed', 'user'],
  ])('a host key that is %s costs one warning, and no question', async (_, key) => {
    const { know, desktop, wasAsked } = await overSsh();
    know(key);
    const reading = await atTerminal(desktop(), ['somatize', 'moves']);
    expect(reading).toMatch(/warning: could not ask .*Host key verification failed/);
    expect([reading.includes('continue connecting'), wasAsked()]).toEqual([false, false]);
  });
});
