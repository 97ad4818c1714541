import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsBeyond } from '../../src/sharing/events.js';
import { linksToRecord } from '../../src/sharing/rewrites.js';
import { sessionOf } from '../../src/verbs/library.js';
import { forge } from '../support/forge.js';
import { commitId, Memory } from '../support/memory.js';
import { names } from '../support/sandbox.js';
import { has, pair, PINS, refsIn, team, tipOf } from './team.js';

const NOTES = 'refs/notes/somatize';
const rebase = (repo, edit, onto) =>
  repo.with({ GIT_SEQUENCE_EDITOR: `sed -i.bak -e '${edit}'`, GIT_EDITOR: ':' }).git('rebase', '-qi', onto);
const noteOn = (repo, commit = 'HEAD') => repo.git('log', '-1', '--format=%N', commit);

async function measured() {
  const { a } = await team();
  a.git('checkout', '-qb', 'work');
  const commit = a.commit('Measured', { model: '1' });
  a.ok('tried', 'try', '--cites', 'HEAD', '-m', 'Threshold 2.0');
  return { a, commit };
}

test('a measured commit survives amend, rebase, squash, branch deletion, reflog expiry and gc', async () => {
  const { a, commit } = await measured();
  const pointsBack = (same) => {
    expect(a.json('here').related).toMatchObject([{ commit, is: 'predecessor', same, moves: [{ name: 'try' }] }]);
    expect(noteOn(a)).toBe(
      `Rewritten from ${commit.slice(0, 8)} (${same ? 'same' : 'different'} content):\n  try · attempt · Threshold 2.0`,
    );
  };
  a.git('commit', '-q', '--amend', '-m', 'Amended');
  pointsBack(true);
  a.git('checkout', '-q', 'main');
  a.commit('Elsewhere');
  a.git('rebase', '-q', 'main', 'work');
  pointsBack(false);
  for (const name of ['two', 'three']) a.commit(name, { [name]: name });
  rebase(a, '2,$s/^pick/squash/', 'main');
  pointsBack(false);
  a.git('checkout', '-q', 'main');
  a.git('merge', '-q', 'work');
  a.git('branch', '-qD', 'work');
  a.git('reflog', 'expire', '--expire=now', '--all');
  a.git('gc', '-q', '--prune=now');
  pointsBack(false);
  a.ok('go', 'try');
  expect([tipOf(a, 'HEAD'), a.json('verify').ok]).toEqual([commit, true]);
});

test('several cited commits squashed into one all point to it, past the steps between', async () => {
  const { a, commit } = await measured();
  const second = a.commit('Second\n\nSomatize-Tried: second', { two: '2' });
  a.commit('Third', { three: '3' });
  rebase(a, '2,$s/^pick/fixup/', 'main');
  for (const old of [commit, second]) expect(a.json('here', old).successors).toEqual([tipOf(a, 'HEAD')]);
  expect(names(a)).toEqual(['try', 'second']);
});

test('an amend made by a rebase counts if the rebase ends, and not if it is aborted', async () => {
  const { a, commit } = await measured();
  rebase(a, 's/^pick/edit/', 'main');
  a.git('commit', '-q', '--amend', '-m', 'Given up');
  a.git('rebase', '--abort');
  expect(a.json('here').successors).toEqual([]);
  a.git('rebase', '-q', '--onto', 'c2', 'main', '--exec', 'git commit -q --amend -m Signed');
  expect(a.json('here', commit).successors).toEqual([tipOf(a, 'HEAD')]);
});

test('rewriting a commit that someone else cited pins it here, in whichever tree', async () => {
  const { a, b } = await pair();
  a.ok('tried', 'theirs', '--tree', 'study', '--cites', 'HEAD', '-m', 'Theirs.');
  a.ok('push', '--tree', 'study');
  b.ok('pull');
  const commit = tipOf(b, 'HEAD');
  b.git('commit', '-q', '--amend', '-m', 'Amended');
  expect([refsIn(b, PINS), b.json('here', '--tree', 'study').related.length]).toEqual([[PINS + commit], 1]);
});

test('after a rewrite that ran no hook, the commit is kept, nothing is guessed, and cite links the new one', async () => {
  const { a, commit } = await measured();
  a.git('checkout', '-q', 'main');
  a.git('merge', '--squash', 'work');
  a.git('commit', '-qm', 'Squashed on the forge');
  a.git('branch', '-qD', 'work');
  expect(a.json('here').related).toEqual([]);
  expect(a.ok('doctor')).toMatch(new RegExp(`on no branch.*${commit.slice(0, 8)}[^]*git somatize cite`));
  a.ok('cite', 'try');
  expect([has(a, commit), noteOn(a)]).toEqual([true, 'try · attempt · Threshold 2.0']);
});

test('go fetches a commit that a shallow clone lacks, and a missing one is no broken chain', async () => {
  const { a, clone } = await team();
  a.ok('tried', 'old', '--cites', 'c1', '-m', 'Long ago.');
  a.ok('push');
  const b = clone('b', '--depth=1');
  expect([b.ok('show', 'old').includes('not in this repository'), b.json('verify').ok]).toEqual([true, true]);
  b.ok('go', 'old');
  expect(tipOf(b, 'HEAD')).toBe(tipOf(a, 'c1'));
});

test('plain git log shows moves, verdict and notes, beside the user’s own notes', async () => {
  const { a, b } = await pair();
  expect(a.exec('git', ['log']).stderr).toBe('');
  a.git('notes', 'add', '-m', 'My own');
  const own = tipOf(a, 'refs/notes/commits');
  const tree = await a.open();
  await tree.tried({ name: 'try', cites: 'HEAD', message: 'First.' });
  await tree.rename({ from: 'try', to: 'at-2' });
  await tree.reword({ name: 'at-2', message: 'Red \x1b[31m herring' });
  await tree.note({ message: 'Needs 24 GB.\nOr swap.' });
  await tree.verdict({ verdict: 'invalid', message: 'It leaked.' });
  const lines = [
    'at-2 · attempt · Red \\u001b[31m herring',
    'Author A noted: Needs 24 GB.',
    '  Or swap.',
    'Author A judged invalid: It leaked.',
  ];
  expect(a.git('log', '-1')).toContain(`Notes:\n    My own\n\nNotes (somatize):\n    ${lines.join('\n    ')}`);
  const notes = tipOf(a, NOTES);
  await tree.ask({ name: 'unrelated', message: 'Why?' });
  expect([tipOf(a, NOTES), tipOf(a, 'refs/notes/commits')]).toEqual([notes, own]);
  a.commit('More');
  a.git('push');
  b.git('pull');
  expect(noteOn(b, 'HEAD~')).toBe(lines.join('\n'));
  expect(a.git('log', '--all', '--format=%s')).toMatch(/^(?=[^]*^tried try$)(?=[^]*^notes of git somatize)/m);
  expect(a.git('log', '--exclude=refs/somatize*', `--exclude=${NOTES}*`, '--all', '--format=%s')).not.toMatch(
    /somatize|tried/,
  );
});

test('notes are rebuilt after an edit or a loss, and hold for hundreds of commits', async () => {
  const { a } = await team();
  a.git('update-ref', '-d', 'refs/heads/main');
  a.history(300);
  const lines = Array.from({ length: 300 }, (_, n) => ({
    verb: 'tried',
    name: `t${n + 1}`,
    cites: `c${n + 1}`,
    message: 'So.',
  }));
  a.run(['apply'], { input: lines.map((line) => JSON.stringify(line)).join('\n') });
  const whole = a.git('log', '--format=%s %N');
  expect(whole.match(/^c(\d+) t\1 · attempt · So\.$/gm)).toHaveLength(300);
  a.git('notes', '--ref', NOTES, 'add', '-fm', 'By hand');
  a.ok('status');
  expect(a.git('log', '--format=%s %N')).toBe(whole);
  a.git('update-ref', '-d', NOTES);
  // A stranger may cite an id of the other length.
  forge(a, [{ kind: 'note', ref: 'a'.repeat(64), body: { text: 'Odd.' } }]);
  a.ok('pull');
  expect(a.git('log', '--format=%s %N')).toBe(whole);
  // By now the notes are filed in folders, where a careless writer adds a second note instead of replacing the first.
  expect(a.git('ls-tree', '-d', NOTES)).not.toBe('');
  a.ok('reword', 't7', '-m', 'Otherwise.');
  expect(noteOn(a, 'c7')).toBe('t7 · attempt · Otherwise.');
  a.git('fsck', '--no-dangling');
});

test('a seat with a blind order learns nothing from pull, status or git log', async () => {
  const { a, b } = await pair();
  a.ok('order', 'issue', 'q', '--for', 'b@example.org', '--blind', '-m', 'Look for yourself.');
  a.ok('tried', 'spoiler', '--under', 'q', '--cites', 'HEAD', '-m', 'It works.');
  a.git('push');
  expect([b.ok('pull'), b.ok('status'), b.git('log')].join('\n')).not.toMatch(/spoiler|received|added by/);
});

test('the events beyond a head are exactly those that it does not follow', async () => {
  const made = await pair();
  const trees = [await made.a.open(), await made.b.open()];
  for (const [n, who] of [0, 1, 1, 0, 0, 1, 0, 1].entries()) {
    await trees[who].ask({ name: `q${n}`, message: 'Why?' });
    if (n % 3 > 0) await trees[who].sync();
  }
  const tree = await sessionOf(trees[1]).read();
  const events = [...Array(tree.log.length).keys()];
  for (const head of events) {
    const past = new Set([tree.log.hashOf(head)]);
    for (const hash of past) for (const each of tree.log.entry(tree.log.find(hash)).prev) past.add(each);
    expect(eventsBeyond(tree, tree.log.hashOf(head))).toEqual(
      events.filter((event) => !past.has(tree.log.hashOf(event))),
    );
  }
  expect(eventsBeyond(tree, undefined)).toEqual(events);
});

test('any input to post-rewrite gives only links from a commit that the journal mentions', () => {
  const memory = new Memory();
  memory.verdict(1, 'sound');
  const word = fc.oneof(fc.nat(3).map(commitId), fc.string(), fc.constantFrom('\n', '\r\n'));
  const line = fc.array(word, { maxLength: 3 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      for (const [old, made] of linksToRecord(memory.tree, lines.join('\n'))) {
        expect([old, made]).toEqual([commitId(1), expect.stringMatching(/^c{39}[023]$/)]);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
