import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { curve, curveCosts, facts, fleet, forwards, nodes, Recorder, runs, watch } from '../../src/index.js';
import { sessionOf } from '../../src/verbs/library.js';
import { repository } from '../support/sandbox.js';
import { inTerminal } from '../support/terminal.js';
import { appears, lab, reports, sh, value } from './programs.js';

describe('trials', () => {
  async function compared() {
    const repo = repository(1);
    repo.commit('train', { train: `echo "{\\"fact\\":\\"acc\\",\\"value\\":0.$2$4}" >>$SOMATIZE_FACTS; test $2 != 9` });
    const { tree } = await lab(repo);
    await tree.ask({ name: 'q', message: 'Which?' });
    for (const [name, size, seed] of [
      ['small', 5, 1],
      ['small', 5, 3],
      ['large', 7, 1],
      ['large', 7, 5],
      ['huge', 9, 1],
    ]) {
      await tree.run({ name, under: 'q', command: ['sh', 'train', '--size', `${size}`, '--seed', `${seed}`] });
    }
    return { repo, tree };
  }

  it('shows what differs, mean and spread, and a best only with a goal', async () => {
    const { repo, tree } = await compared();
    expect((await tree.trials()).best).toEqual({});
    await tree.policy({ goal: 'acc=max' });
    const text = repo
      .ok('trials', 'q')
      .replace(/\b[0-9a-f]{8}\b/g, '########')
      .replace(/ +[\d.]+ m?s$/gm, '');
    expect(text).toMatchInlineSnapshot(`
      "trial     attempt  state            commit    arguments that differ  acc     took
      ########  small    done             ########  --size 5 --seed 1      0.51
      ########  small    done             ########  --size 5 --seed 3      0.53
      ########  large    done             ########  --size 7 --seed 1      0.71
      ########  large    done             ########  --size 7 --seed 5      0.75
      ########  huge     failed (exit 1)  ########  --size 9 --seed 1      (0.91)
      not comparable, and left out of means and best: 1 trial (values in brackets)

      Mean ± standard deviation
      attempt  n  acc
      small    2  0.52 ± 0.014
      large    2  0.73 ± 0.028

      best acc (max): large, mean 0.73; best single 0.75 in trial ########"
    `);
  });

  it('leaves a withdrawn trial out, and reads no series', async () => {
    const { repo, tree } = await compared();
    const { trials } = await tree.trials({ name: 'large' });
    await tree.withdraw({ name: trials[1].id, message: 'A bad seed.' });
    sessionOf(tree).reader.source.kept = () => expect.unreachable();
    expect((await tree.trials({ name: 'large' })).attempts).toMatchObject([
      { n: 1, values: { acc: { mean: 0.71, sd: null } } },
    ]);
    expect(repo.json('trials', 'HEAD~1').trials).toEqual([]);
  });

  it('keeps a repeated word among the arguments that differ, and the unit in a mean', async () => {
    const repo = repository(1);
    const { tree } = await lab(repo);
    const script = `echo '{"fact":"took","unit":"ms","value":'$#'}' >>"$SOMATIZE_FACTS"`;
    for (const words of [['x'], ['x', 'sh']]) await tree.run({ name: 'a', command: ['sh', '-c', script, ...words] });
    expect(repo.json('trials').trials.map(({ differs }) => differs)).toEqual(['', 'sh']);
    expect(repo.ok('trials')).toContain('0.5 ± 0.71 ms');
  });

  it('tells seeds in the environment apart', async () => {
    const repo = repository(1);
    for (const SEED of ['1', '2']) await (await lab(repo.with({ SEED }))).sh('a', 'true');
    expect(repo.json('trials').trials.map(({ differs }) => differs)).toEqual(['SEED=1', 'SEED=2']);
  });
});

it("reads a stranger's trial as text, whatever its bodies hold", async () => {
  const repo = repository(1);
  const { tree } = await lab(repo);
  const { id } = await tree.tried({ name: 'a', message: 'Theirs' });
  const bodies = [
    { argv: ['\x1b[2J'], folder: 7, values: { '\x1b]0;': 1, constructor: { k: 1, n: 2 }, bad: [] } },
    { argv: 1, values: 'x', outputs: [null], series: {} },
  ];
  await sessionOf(tree).write(({ draft }) => {
    for (const body of bodies) {
      const ref = draft.tree.log.hashOf(draft.add({ kind: 'trial', ref: id, body }));
      draft.add({ kind: 'outcome', ref, payload: { state: 'done' }, body });
    }
  });
  for (const words of [['trials'], ['show', 'a'], ['data']]) expect(repo.ok(...words)).not.toContain('\x1b');
  expect((await tree.trials()).trials.map(({ values }) => Object.keys(values).length)).toEqual([2, 0]);
});

describe('data', () => {
  it('says which run made a file, and why, by its bytes', async () => {
    const repo = repository(1);
    const { tree, sh } = await lab(repo);
    await tree.ask({ name: 'q', message: 'What holds recall?' });
    const ran = await sh('a', 'echo one >fig.png', {
      under: 'q',
      input: 'log.txt',
      output: 'fig.png',
      stamp: 'paper=v2',
    });
    await sh('bystander', 'true', { output: 'fig.png' });
    cpSync(join(repo.cwd, 'fig.png'), join(repo.cwd, '../copy.png'));
    const stamps = {
      node: 'a',
      fingerprint: ran.content,
      input: `sha256:${ran.inputs[0].digest}`,
      env: ran.env.slice(0, 12),
      run: ran.id,
      paper: 'v2',
    };
    expect((await tree.data({ name: '../copy.png' })).values).toMatchObject([
      { digest: ran.outputs[0].digest, stamps },
    ]);
    expect(repo.ok('data', 'fig.png')).toMatch(/echo one >fig.png[^]*What holds recall\?/);
    repo.write('fig.png', 'retouched');
    expect(repo.run(['data', 'fig.png'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('No recorded run made these bytes'),
    });
    expect(repo.run(['data', 'log.txt']).status).toBe(1);
  });

  it('lists by version, with what was kept inside a run as that run’s, and no environment', async () => {
    const repo = repository(2);
    const { tree, sh } = await lab(repo);
    const ran = await sh('a', 'echo table | git somatize keep --stamp table=1');
    repo.commit('later');
    const { digest } = await tree.keep({ content: 'by hand', stamp: 'who=me' });
    expect((await tree.data()).values).toMatchObject([
      { digest, stamps: { who: 'me', run: 'none', fingerprint: repo.git('rev-parse', 'HEAD^{tree}') } },
      { stamps: { node: 'a', run: ran.id, table: '1' } },
    ]);
    expect((await tree.data({ name: 'HEAD~1' })).values).toMatchObject([{ trial: ran.id }]);
    await expect(tree.keep({ content: 'x', stamp: 'fingerprint=x' })).rejects.toMatchObject({ code: 'reserved-stamp' });
  });
});

describe('rerun', () => {
  const train = 'echo "{\\"fact\\":\\"acc\\",\\"value\\":$(cat ../data)$SEED}" >>$SOMATIZE_FACTS; echo $$ >out/model';

  async function recorded() {
    const repo = repository(1);
    repo.commit('ignore', { '.gitignore': 'data\nout\n' });
    for (const [path, text] of [
      ['data', '0.5'],
      ['exp/train', train],
      ['exp/out/model', ''],
    ])
      repo.write(path, text);
    const command = ['sh', join(repo.cwd, 'exp/train')];
    await (
      await repo.with({ SEED: '7' }).in('exp').open()
    ).run({ name: 'a', command, input: '../data', output: 'out/model' });
    repo.write('exp/train', 'exit 9');
    return { repo, tree: await repo.open() };
  }

  it('runs the recorded code, not today’s, and leaves the working tree alone', async () => {
    const { repo, tree } = await recorded();
    const state = () => [
      readFileSync(join(repo.cwd, 'exp/out/model'), 'utf8'),
      repo.git('status', '-s'),
      repo.git('worktree', 'list'),
    ];
    const before = state();
    expect(await tree.rerun({ name: 'a', yes: true })).toMatchObject({
      agrees: true,
      compared: [{ name: 'acc', after: 0.57 }],
      files: [{ same: false }],
    });
    expect(state()).toEqual(before);
    expect((await tree.trials()).attempts).toMatchObject([{ n: 1 }]);
    repo.write('data', '0.6');
    const differing = repo.run(['rerun', 'a', '--yes']);
    expect(differing).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/acc: 0.57 → 0.67[^]*inputs that changed since: data/),
    });
    expect((await tree.rerun({ name: 'a', yes: true, tolerance: 0.2 })).agrees).toBe(true);
    rmSync(join(repo.cwd, 'data'));
    await expect(tree.rerun({ name: 'a', yes: true })).rejects.toMatchObject({ code: 'unreadable' });
  });

  it('shows the command, and runs nothing without a yes', async () => {
    const { repo, tree } = await recorded();
    expect(repo.run(['rerun', 'a'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cd ./exp && env SEED=7 sh'),
    });
    for (const [answer, exitCode, count] of [
      ['\r', 2, 1],
      ['y\r', 0, 2],
    ]) {
      const terminal = inTerminal(repo, 'git', ['somatize', 'rerun', 'a']);
      await terminal.until('Run it?');
      terminal.type(answer);
      expect(await terminal.exited).toMatchObject({ exitCode });
      expect((await tree.trials()).trials).toHaveLength(count);
    }
  });

  it('is lent the ignored part of an input folder, and writes over none of it', async () => {
    const repo = repository(1);
    repo.commit('data', { 'data/.gitignore': 'n\nlast\n' });
    repo.write('data/n', '4');
    repo.write('data/last', '');
    const { tree, sh } = await lab(repo);
    await sh('a', 'echo $$ >data/last; echo "{\\"fact\\":\\"n\\",\\"value\\":$(cat data/n)}" >>$SOMATIZE_FACTS', {
      input: 'data',
      output: 'data/last',
    });
    const last = repo.exec('cat', ['data/last']).stdout;
    expect(await tree.rerun({ name: 'a', yes: true })).toMatchObject({ agrees: true, trial: { values: { n: 4 } } });
    expect(repo.exec('cat', ['data/last']).stdout).toBe(last);
  });

  it('takes a redacted credential back, and no other change', async () => {
    const { tree } = await lab(repository(1));
    const command = sh(`test "\${1#*=}" = abc && ${value('ok', 1)}`, 'x', '--token=abc');
    await tree.run({ name: 'a', command });
    for (const words of [[], ['true']])
      await expect(tree.rerun({ name: 'a', yes: true, command: words })).rejects.toMatchObject({
        code: 'not-the-command',
      });
    expect((await tree.rerun({ name: 'a', yes: true, command })).agrees).toBe(true);
  });
});

describe('the library', () => {
  const pass = (loss) => [
    { fact: 'ran', node: 'embed', began_us: 0, took_us: 40 },
    { fact: 'finished', took_us: 50 },
    { fact: 'loss', value: loss },
  ];

  it('records from inside a program, and reads back what its watcher was given', async () => {
    const { tree } = await lab(repository(1));
    const [handed, followed] = [[], []];
    const recorder = await Recorder.start(tree, {
      name: 'tuesday',
      command: ['node', 'train.js'],
      watching: (fact) => handed.push(fact),
    });
    const watching = watch(tree, (fact) => followed.push(fact));
    [2, 1].flatMap(pass).forEach(recorder.saw);
    expect(await curve(tree)).toEqual({ x: [0, 1], y: [2, 1], along: 'forward' });
    expect(await recorder.close()).toMatchObject({ id: recorder.id, state: 'done', values: { loss: 1 } });
    await watching;
    const run = { run: 'tuesday' };
    expect([await facts(tree, run), followed]).toEqual([handed, handed]);
    expect(await runs(tree)).toMatchObject([{ forwards: 2, broke: 0, took_us: 100 }]);
    expect(await forwards(tree, run)).toMatchObject([{ 'loss.value': 2 }, { 'loss.value': 1 }]);
    expect([await curveCosts(tree, run), await curveCosts(tree, { of: 'ran.took_us' })]).toEqual([
      'scanned',
      'fetched',
    ]);
    expect([await nodes(tree, run), await fleet(tree, { last: 1 })]).toMatchObject([
      [{ took_us: 80 }],
      [{ host: 'here', ran: 1 }],
    ]);
  });

  it('hands a watcher each fact while the program still runs', async () => {
    const repo = repository(1);
    const { sh } = await lab(repo);
    const script = `${value('first', 1)}; until [ -e ../seen ]; do sleep 0.05; done`;
    expect((await sh('a', script, { watching: ({ fact }) => repo.write('../seen', fact) })).state).toBe('done');
  });

  it('stores a long series in several writes, and reads it whole in a clone', async () => {
    const repo = repository(1);
    const line = (step) => JSON.stringify({ fact: 'loss', value: step, step, pad: 'x'.repeat(5000) });
    repo.write('../facts', Array.from({ length: 3000 }, (_, step) => line(step)).join('\n'));
    expect((await (await lab(repo)).sh('a', 'cat ../facts >>$SOMATIZE_FACTS')).series.chunks.length).toBeGreaterThan(6);
    const mirror = repo.sandbox.clone(repo, 'mirror', '--mirror');
    expect((await curve(await mirror.open())).y).toEqual([...Array(3000).keys()]);
  });

  it('plots each figure as text and as SVG, or says what is lacking', async () => {
    const repo = repository(1);
    const { tree, sh } = await lab(repo);
    await sh('engine', reports(...[2, 1].flatMap(pass)));
    await sh('silent', 'true');
    expect(repo.ok('plot', 'spent', 'engine')).toMatch(/embed │█+ 80 µs in 2 runs/);
    for (const figure of ['progress', 'spent', 'gantt', 'machines']) {
      await tree.plot({ name: [figure, 'engine'], output: '../a.svg' });
      expect(readFileSync(join(repo.cwd, '../a.svg'), 'utf8')).toMatch(/^<svg[^]*engine/);
    }
    await expect(tree.plot()).rejects.toThrow('reported nothing');
    await expect(tree.plot({ name: 'engine', value: 'los' })).rejects.toMatchObject({ hint: 'Did you mean loss?' });
    await expect(tree.plot({ name: ['gantt', 'engine'], forward: 2 })).rejects.toThrow('no forward 2');
  });
});

it('plot --live follows a run, and leaves the figure that plot draws', async () => {
  const repo = repository(1);
  const script = `${value('loss', 4)}; ${value('loss', 3)}; touch ../ready; until [ -e ../more ]; do sleep 0.05; done; ${value('loss', 1)}`;
  const running = (await lab(repo)).sh('a', script);
  await appears(repo, '../ready');
  const live = inTerminal(repo, 'git', ['somatize', 'plot', '--live']);
  await live.until(/running[^]*last 3/);
  repo.write('../more', '');
  await Promise.all([running, live.exited]);
  const after = inTerminal(repo, 'git', ['somatize', 'plot']);
  await after.exited;
  expect(live.screen()).toMatch(/done[^]*last 1/);
  expect(live.screen()).toBe(after.screen());
});
