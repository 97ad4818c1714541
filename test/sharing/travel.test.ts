import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasReftable, names, sandbox, script } from '../support/sandbox.js';
import { pair, refsIn, team, tipOf, TREE } from './team.js';

describe.each(['a path', 'HTTP'])('over %s', (over) => {
  test('a plain clone shows a pushed move on its first command, and its first write sets the rest up', async () => {
    const { a, hub, clone } = await team({ over });
    a.git('fetch');
    expect(a.git('config', '--local', '--list')).not.toMatch(/^remote\.origin\.push/m);
    a.ok('ask', 'why', '-m', 'Why?');
    expect(a.exec('git', ['push']).stderr).toContain('somatize: sent 1 move to origin');
    expect(clone('c').json('verify')).toMatchObject({ ok: true, checked: 1 });
    const b = clone('b');
    const before = b.git('config', '--local', '--list');
    expect(names(b)).toEqual(['why']);
    expect(
      b
        .git('config', '--local', '--list')
        .split('\n')
        .filter((line) => !before.includes(line)),
    ).toEqual(['remote.origin.fetch=+refs/somatize/tree*:refs/somatize-remotes/origin/tree*']);
    expect(b.git('branch', '-a')).not.toContain('somatize');
    expect(b.run(['suppose', 'h', '--under', 'why', '-m', 'Because.']).stderr).toMatch(/git push to origin.*uninstall/);
    expect(b.run(['ask', 'next', '-m', 'Next?']).stderr).toBe('');
    const code = b.commit('code');
    b.git('push');
    expect([tipOf(hub), tipOf(hub, 'main')]).toEqual([tipOf(b), code]);
  });

  test('every way of pulling brings the other side’s moves', async () => {
    const { a, b } = await pair({ over });
    const ways = [
      ['fetch'],
      ['pull'],
      ['pull', 'origin', 'main'],
      ['pull', '--no-rebase', '--no-edit', '-X', 'ours', 'origin', 'main'],
      ['pull', '--rebase'],
      ['pull', '--rebase', 'origin', 'main'],
    ];
    ways.forEach((way, at) => {
      a.ok('ask', `q${at}`, '-m', 'Why?');
      a.commit(`theirs ${at}`);
      a.git('push');
      if (at >= 3) b.commit(`ours ${at}`, { [`b${at}`]: 'b' });
      b.git(...way);
      expect(names(b), way.join(' ')).toContain(`q${at}`);
    });
  });

  test('a clone that has only read, and so has no hooks, follows git pull origin main too', async () => {
    const { a, clone } = await pair({ over });
    const c = clone('c');
    names(c);
    a.commit('Work\n\nSomatize-Tried: try');
    a.git('push');
    c.git('pull', 'origin', 'main');
    expect(names(c)).toEqual(['q', 'try']);
  });

  test('a push that comes second merges and sends both', async () => {
    const { a, b, hub } = await pair({ over });
    a.ok('ask', 'from-a', '-m', 'A?');
    b.ok('ask', 'from-b', '-m', 'B?');
    a.git('push');
    b.git('fetch', 'origin', 'main');
    const fetchHead = readFileSync(join(b.cwd, '.git/FETCH_HEAD'), 'utf8');
    b.git('push');
    expect(names(hub)).toEqual(['q', 'from-a', 'from-b']);
    expect(readFileSync(join(b.cwd, '.git/FETCH_HEAD'), 'utf8')).toBe(fetchHead);
  });
});

test('a pruning fetch keeps unsent moves, and our own fetch prunes no tag', async () => {
  const { a } = await team();
  a.git('config', 'fetch.pruneTags', 'true');
  a.ok('ask', 'unsent', '-m', 'Why?');
  a.ok('pull');
  expect(refsIn(a, 'refs/tags')).toHaveLength(3);
  a.git('fetch', '--prune');
  expect(names(a)).toEqual(['unsent']);
});

test('a pull with no code, while both sides have new moves, succeeds, and the next write builds on both', async () => {
  const { a, b } = await pair();
  a.ok('ask', 'theirs', '-m', 'A?');
  a.git('push');
  b.ok('ask', 'unsent', '-m', 'B?');
  const tip = tipOf(b);
  expect(b.git('pull')).toContain('Already up to date');
  expect(tipOf(b)).toBe(tip);
  b.ok('suppose', 'both', '--under', 'theirs', '--under', 'unsent', '-m', 'Because.');
  expect(names(b)).toEqual(['q', 'theirs', 'unsent', 'both']);
});

test('status shows what is unsent, also after --no-verify, and what others added', async () => {
  const { a, b } = await pair();
  a.ok('ask', 'skipped', '-m', 'Was the hook skipped?');
  a.git('push', '--no-verify');
  expect(a.ok('status')).toContain('1 move unsent to origin');
  expect(a.ok('push', '--dry-run')).toBe('would send 1 move to origin');
  expect(a.ok('push')).toBe('sent 1 move to origin');
  expect(a.ok('status')).toContain('Nothing unsent to origin');
  b.ok('status');
  b.git('fetch');
  expect(b.ok('status')).toMatch(/added by others\n {2}1 event from Author A\n {2}skipped · question/);
});

test('the remote need not be called origin, and may be renamed', async () => {
  const { a, hub, url, clone } = await pair();
  const c = clone('c', '--origin', 'lab');
  c.ok('ask', 'one', '-m', 'One?');
  c.git('remote', 'rename', 'lab', 'institute');
  c.git('push');
  a.ok('ask', 'two', '-m', 'Two?');
  a.git('push');
  c.git('fetch');
  expect(names(c)).toEqual(names(hub));
  c.git('remote', 'add', 'lab', url);
  c.ok('init', 'lab');
  expect(c.git('config', '--get-all', 'remote.lab.fetch')).toContain('refs/somatize-remotes/lab-2/');
});

test('two journals that began apart merge', async () => {
  const { a, hub, clone } = await team();
  const b = clone('b');
  b.ok('ask', 'from-b', '-m', 'B?');
  a.ok('ask', 'from-a', '-m', 'A?');
  a.git('push');
  expect(b.ok('init')).toContain('received 1 move');
  b.git('push');
  expect(names(hub)).toEqual(['from-b', 'from-a']);
  expect(hub.json('verify').ok).toBe(true);
});

test('a remote is asked once; while it is down, less and less often', async () => {
  const { a, server, clone } = await team({ over: 'HTTP' });
  const [b, c] = [clone('b'), clone('c')];
  names(b);
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  server.behave('down');
  expect(c.run(['moves']).stderr).toMatch(/^warning: could not ask for a journal.*\n$/);
  const failed = Date.now();
  const movesAfter = async (wait) => (await (await c.open({ now: () => failed + wait })).moves()).moves;
  server.behave('');
  const asked = server.requests().length;
  expect([await movesAfter(0), names(b)]).toEqual([[], []]);
  expect(server.requests()).toHaveLength(asked);
  expect(await movesAfter(20_000)).toHaveLength(1);
  expect(b.ok('pull')).toBe('received 1 move from origin');
});

test('a journal that appears later is adopted after a pull, unless this clone has moves of its own', async () => {
  const { a, server, clone } = await team({ over: 'HTTP' });
  const [b, c] = [clone('b'), clone('c')];
  names(b);
  b.git('fetch');
  names(b);
  const asked = server.requests().length;
  names(b);
  expect(server.requests()).toHaveLength(asked);
  c.ok('ask', 'private', '-m', 'Mine?');
  a.ok('ask', 'q', '-m', 'Why?');
  a.git('push');
  for (const repo of [b, c]) repo.git('pull');
  expect([names(b), names(c)]).toEqual([['q'], ['private']]);
  expect(c.ok('status')).toContain('get any that others have: git somatize init');
});

test('after a git pull origin main that stops at a conflict, the next command fetches the journal, once', async () => {
  const { a, b, box, server } = await pair({ over: 'HTTP' });
  for (const repo of [a, b]) {
    repo.write('contested', repo.cwd);
    repo.git('add', 'contested');
    repo.git('commit', '-qm', 'Contest');
  }
  a.ok('ask', 'more', '-m', 'More?');
  a.git('push');
  expect(b.exec('git', ['pull', '--no-rebase', 'origin', 'main']).stdout).toContain('CONFLICT');
  expect(names(b)).toEqual(['q', 'more']);
  const asked = server.requests().length;
  names(b);
  b.git('fetch', box.init('elsewhere').history(1).cwd, 'main');
  names(b);
  expect(server.requests()).toHaveLength(asked);
});

test('an offline session opens no connection and installs no hooks, and still merges what was fetched', async () => {
  const { a, server, clone } = await pair({ over: 'HTTP' });
  const c = clone('c');
  const asked = server.requests().length;
  const tree = await c.open({ offline: true });
  expect((await tree.moves()).moves).toEqual([]);
  await expect(tree.sync()).rejects.toThrow();
  expect(server.requests()).toHaveLength(asked);
  names(c);
  a.ok('ask', 'later', '-m', 'Later?');
  a.git('push');
  c.git('fetch');
  await tree.suppose({ name: 'h', under: 'later', message: 'Because.' });
  expect(c.json('doctor').checks).toContainEqual(expect.objectContaining({ subject: 'hooks', state: 'note' }));
});

test('many first commands at once adopt once, and keep the hook that was there', async () => {
  const { hub, clone } = await pair();
  const c = clone('c');
  script(c, '.git/hooks/pre-push', '#!/usr/bin/env node\nconsole.log("mine ran");\n');
  const asking = [1, 2, 3, 4, 5, 6].map((n) =>
    c.start(['somatize', 'tried', `t${n}`, '--under', 'q', '--cites', 'HEAD', '-m', 'So.']),
  );
  for (const { status, stderr } of await Promise.all(asking)) expect(status, stderr).toBe(0);
  expect(c.git('config', '--get-all', 'remote.origin.fetch').split('\n')).toHaveLength(2);
  expect([c.git('push'), names(hub).length]).toEqual(['mine ran', 7]);
  expect(c.git('log', '-1').match(/attempt/g)).toHaveLength(6);
});

test('a named tree travels once it is pushed by name', async () => {
  const { a, b, hub } = await pair();
  a.ok('ask', 'side', '--tree', 'study', '-m', 'Aside?');
  a.git('push');
  a.ok('sync', '--tree', 'study');
  expect(refsIn(hub, 'refs/somatize')).toEqual([TREE]);
  a.ok('push', '--tree', 'study');
  b.git('fetch');
  b.ok('ask', 'reply', '--tree', 'study', '-m', 'Reply?');
  b.git('push');
  expect(names(hub, '--tree', 'study')).toEqual(['side', 'reply']);
});

test('it works from a linked worktree, a subfolder, and after the clone is moved', async () => {
  const { box, a, hub } = await team();
  a.git('worktree', 'add', '-q', '-b', 'side', '../side');
  const side = box.at('side');
  side.commit('Deeper\n\nSomatize-Tried: from-side', { 'deep/file': 'x' });
  side.in('deep').git('push', 'origin', 'side');
  expect(names(hub)).toEqual(['from-side']);
  renameSync(a.cwd, `${a.cwd} moved`);
  box.at('a moved').ok('ask', 'moved', '-m', 'Moved?');
  box.at('a moved').git('push');
  expect(names(hub)).toEqual(['from-side', 'moved']);
});

test.for([['--object-format=sha256'], ['--ref-format=reftable']])('it works with %s', async ([flag], { skip }) => {
  if (flag.includes('reftable') && !hasReftable()) skip();
  const { a, b, hub } = await pair({ flags: [flag] });
  const commit = a.commit('Measured\n\nSomatize-Tried: try');
  a.git('commit', '--amend', '-qm', 'Reworded');
  a.git('checkout', '-qb', 'copy', 'HEAD~');
  a.git('cherry-pick', commit);
  a.git('push', 'origin', 'main');
  b.git('pull');
  expect(b.git('log', '-1')).toMatch(/Rewritten from \w+ \(same content\):\n +try · attempt/);
  expect(a.run(['doctor']).status).toBe(0);
  expect(tipOf(hub)).toBe(tipOf(b));
});

test('with no remote, several or an unknown one, init says what to do', () => {
  const repo = sandbox().init();
  expect(repo.ok('init')).toContain('there is no remote');
  expect(repo.run(['push']).stderr).toContain('git somatize init');
  for (const name of ['one', 'two']) repo.git('remote', 'add', name, '../nowhere');
  expect(repo.run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('one, two') });
  expect(repo.run(['init', 'twoo']).stderr).toContain('Did you mean two?');
});
