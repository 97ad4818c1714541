import { expect, test } from 'vitest';
import { repository } from '../support/sandbox.js';

async function team() {
  const repo = repository();
  const clock = { now: Date.now() };
  const [lead, checker, other] = await Promise.all(
    ['lead', 'checker', 'other'].map((as) => repo.open({ as, now: () => clock.now })),
  );
  await lead.ask({ name: 'why-recall', message: 'What holds recall down?' });
  await lead.suppose({ name: 'strict', under: 'why-recall', message: 'The threshold is too strict.' });
  const { digest } = await lead.keep({ content: '--SEALED-flag' });
  await lead.tried({ name: 'sealed-try', under: 'strict', cites: 'c3', ran: digest, message: 'SEALED method.' });
  await lead.found({ name: 'sealed-result', under: 'sealed-try', validates: 'strict', message: 'SEALED result.' });
  await lead.suppose({ name: 'follow-up', under: 'sealed-result', about: 'sealed-try', message: 'Length matters.' });
  await lead.decide({ course: 'abandon', name: 'sealed-choice', about: 'follow-up', message: 'SEALED reason.' });
  await lead.note({ rev: 'c3', message: 'SEALED note.' });
  await lead.verdict({ verdict: 'sound', rev: 'c3', message: 'SEALED verdict.' });
  return { repo, clock, lead, checker, other };
}

test('a lease shows wherever the move does, keeps others from taking it, and runs out', async () => {
  const { repo, clock, lead, checker } = await team();
  await checker.take({ name: 'strict', for: '1h30m' });
  for (const args of [['moves'], ['status'], ['show', 'strict'], ['search', 'threshold'], ['brief']])
    expect(repo.ok(...args)).toContain('taken by checker');
  for (const verb of ['take', 'release'])
    await expect(lead[verb]({ name: 'strict' })).rejects.toMatchObject({ code: 'taken' });
  await expect(lead.take({ name: 'why-recall', for: '2' })).rejects.toMatchObject({ code: 'bad-input' });
  clock.now += 91 * 60_000;
  expect((await lead.show({ name: 'strict' })).lease).toBeNull();
  await lead.take({ name: 'strict' });
  expect((await lead.release({ name: 'strict' })).released).toBe(true);
  expect((await lead.status()).taken).toEqual([]);
});

test('an order is returned by its seat, or cancelled', async () => {
  const { lead, checker, other } = await team();
  for (const to of ['checker', 'other'])
    await lead.order({ action: 'issue', name: 'strict', to, message: 'Check it.' });
  await expect(lead.order({ action: 'return' })).rejects.toMatchObject({ code: 'unknown-order' });
  await expect(lead.order({ action: 'cancel' })).rejects.toMatchObject({ code: 'ambiguous-id' });
  expect((await other.brief()).text).toMatch(/^Your orders\n.*Check it\./);
  await checker.order({ action: 'return', message: 'It holds.' });
  await lead.order({ action: 'cancel', name: 'strict' });
  expect((await lead.order()).orders).toMatchObject([
    { state: 'returned', reply: 'It holds.' },
    { state: 'cancelled' },
  ]);
});

test('a seat with a blind order is shown none of the sealed work', async () => {
  const { repo, lead } = await team();
  await lead.order({ action: 'issue', name: 'strict', to: 'checker', blind: true, message: 'Measure it afresh.' });
  const seat = repo.with({ SOMATIZE_AS: 'checker' });
  const head = repo.ok('head');
  for (const args of [
    [],
    ['moves', '--all-lines'],
    ['moves', '--at', head],
    ['status'],
    ['brief'],
    ['brief', 'log.txt'],
    ['show', 'strict'],
    ['show', 'follow-up'],
    ['here'],
    ['why', 'log.txt'],
    ['search', 'method', 'result', 'note'],
    ['order'],
  ]) {
    for (const form of [[], ['--json']])
      expect(seat.ok(...args, ...form)).not.toMatch(/SEALED|sealed-|validated|"pruned":true/);
  }
  expect(seat.json('moves').moves.map(({ name, standing }) => [name, standing])).toEqual([
    ['why-recall', 'open'],
    ['strict', 'open'],
    ['follow-up', 'open'],
  ]);
  expect(repo.ok('moves')).toContain('SEALED result');
});

test("nor is it shown others' runs, refused findings or exports", async () => {
  const { repo, lead } = await team();
  repo.ok(
    'run',
    'sealed-run',
    '--under',
    'strict',
    '--',
    'sh',
    '-c',
    `echo '{"fact":"SEALED","value":0.4242}' >>"$SOMATIZE_FACTS"`,
  );
  expect(repo.run(['found', '--under', '@', '-m', 'SEALED is 0.99 here.']).status).toBe(2);
  await lead.order({ action: 'issue', name: 'strict', to: 'checker', blind: true, message: 'Measure it afresh.' });
  repo.write('paper.md', 'It is 0.5 [[strict]].\n');
  const commands = [
    'trials',
    'data',
    'plot',
    'log',
    'diff HEAD~1',
    'refusals',
    'refusals --replay',
    'check paper.md',
    'doctor',
    'show @',
    'draw',
    'draw -o page.html',
    'run mine -- true',
    'found --under mine -m 0.7',
  ];
  for (const command of [
    ...commands,
    ...['markdown', 'mermaid', 'hypgraph'].map((format) => `export --format ${format}`),
  ]) {
    const { stdout, stderr } = repo.run([
      ...command.split(' ').slice(0, 1),
      '--as',
      'checker',
      ...command.split(' ').slice(1),
    ]);
    expect(stdout + stderr, command).not.toMatch(/SEALED|sealed-|0\.4242/);
  }
  expect(repo.exec('cat', ['page.html']).stdout).not.toContain('SEALED');
});

test('whatever a blind seat tries on sealed work gets one answer, the same as for no work at all', async () => {
  const { lead, checker } = await team();
  await lead.order({ action: 'issue', name: 'strict', to: 'checker', blind: true, message: 'Measure it afresh.' });
  const message = 'Text.';
  const attempts = ['sealed-result', 'sealed-resul'].flatMap((name) => [
    checker.show({ name }),
    checker.go({ name }),
    checker.reword({ name, message }),
    checker.found({ under: name, message }),
    checker.withdraw({ name, message }),
  ]);
  attempts.push(
    checker.order({ action: 'issue', name: 'strict', to: 'other', message }),
    checker.ask({ name: 'sealed-try', message }),
  );
  const answers = await Promise.all(
    attempts.map((attempt) => attempt.then(JSON.stringify, (error) => `${error.code} ${error.message} ${error.hint}`)),
  );
  expect([...new Set(answers)]).toEqual([expect.stringMatching(/^sealed /)]);
  expect((await checker.moves()).moves).toHaveLength(3);
});

test('what a fresh seat finds under a blind order counts as written blind, until it is reworded with sight', async () => {
  const { lead, checker, other } = await team();
  await other.ask({ name: 'earlier', message: 'Had a look already?' });
  for (const [to, seat] of Object.entries({ checker, other })) {
    await lead.order({ action: 'issue', name: 'strict', to, blind: true, message: 'Measure it afresh.' });
    await seat.tried({ name: `${to}-try`, under: 'strict', cites: 'c1', message: 'Measured.' });
    const { says } = await seat.found({
      name: `${to}-result`,
      under: '@',
      refutes: to === 'other' ? 'strict' : [],
      validates: to === 'other' ? [] : 'strict',
      message: 'Seen.',
    });
    // The echo tells how it stands by the seat's own work alone.
    expect(says[0].standing).toBe(to === 'other' ? 'refuted' : 'validated');
  }
  const blind = async () =>
    (await lead.moves()).moves.flatMap(({ name, written_blind }) => (written_blind ? [name] : []));
  expect(await blind()).toEqual(['checker-try', 'checker-result']);
  expect(await lead.show({ name: 'strict' })).toMatchObject({
    standing: 'disputed',
    independent_lines: 2,
    blind_lines: 0,
  });
  await checker.order({ action: 'return' });
  expect(await checker.show({ name: 'strict' })).toMatchObject({ standing: 'disputed', blind_lines: 1 });
  await checker.reword({ name: 'checker-result', message: 'Seen, as they saw it.' });
  expect(await blind()).toEqual(['checker-try']);
});

test('the brief puts the most important first, keeps to its size, and narrows to a move or a path', async () => {
  const { repo, lead } = await team();
  await lead.ask({ name: 'elsewhere', message: 'Is the parser slow?' });
  await lead.tried({
    name: 'new-parser',
    under: 'elsewhere',
    cites: repo.commit('Parse', { 'src/parse.py': 'x\n' }),
    message: 'Rewrote it.',
  });
  expect((await lead.brief()).sections.map(({ heading }) => heading)).toEqual([
    'Open questions and hypotheses',
    'Abandoned, and why',
    'What stands',
    'Tried, with no finding yet',
  ]);
  for (let maxChars = 1; maxChars < 900; maxChars += 13)
    expect((await lead.brief({ maxChars })).text.length).toBeLessThan(maxChars);
  expect(repo.ok('brief', '--max-chars', '100')).toContain('elsewhere');
  for (const about of ['elsewhere', 'src', 'src/parse.py'])
    expect(
      repo
        .ok('brief', about)
        .match(/^ +\S+(?= ·)/gm)
        .map((name) => name.trim()),
    ).toEqual(['elsewhere', 'new-parser']);
  expect(repo.run(['brief', 'nowhere']).status).toBe(2);
});

test('a blind seat is not shown what others said on returning an order, or on taking and releasing a move', async () => {
  const { lead, checker, other } = await team();
  for (const to of ['checker', 'other'])
    await lead.order({ action: 'issue', name: 'strict', to, blind: true, message: 'Check.' });
  await other.take({ name: 'strict', message: 'SEALED plan.' });
  await other.release({ name: 'strict', message: 'SEALED outcome.' });
  await other.order({ action: 'return', message: 'SEALED answer.' });
  const seen = [await checker.show({ name: 'strict' }), await checker.order({}), await checker.status()];
  expect(JSON.stringify(seen)).not.toContain('SEALED');
  expect(JSON.stringify(await lead.show({ name: 'strict' }))).toContain('SEALED answer');
});

test("a name made from a blind seat's text does not run into a sealed one", async () => {
  const { lead, checker } = await team();
  await lead.order({ action: 'issue', name: 'strict', to: 'checker', blind: true, message: 'Check.' });
  expect((await checker.tried({ message: 'Sealed try' })).name).toMatch(/^sealed-try-\w{4}$/);
});

test('a blind seat can go to the attempt that it was sent to, even if its commit was cited afterwards', async () => {
  const { repo, lead, checker } = await team();
  await lead.tried({ name: 'to-repeat', message: 'Loosened.' });
  await lead.cite({ name: 'to-repeat', rev: 'c2' });
  await lead.order({ action: 'issue', name: 'to-repeat', to: 'checker', blind: true, message: 'Repeat it.' });
  await checker.go({ name: 'to-repeat' });
  expect(repo.git('rev-parse', 'HEAD')).toBe(repo.git('rev-parse', 'c2'));
});
