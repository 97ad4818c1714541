import { execFileSync } from 'node:child_process';

/** Text that would be markup, a directive or a control code if anything obeyed it. */
export const HOSTILE = [
  '</script><img src=x onerror="window.pwned=1"><!--<script>',
  '</title></text><script>window.pwned=1</script> &amp; ]]> \uffff',
  '"] --> evil["x"]; click m0 call pwn() %%{init: {}}%% direction TB #35; `md` fa:fa-user $$x$$',
  '\x1b]0;title\x07\x1b[31mred \u202eright-to-left',
  '[link](javascript:alert(1)) ![i](http://example.org/i.png) **bold** _x_ ~~y~~ | a | <b>\\',
];

const TRAIN = `
const seed = Number(process.argv[2]);
const facts = Array.from({ length: 30 }, (_, step) => ({ fact: 'loss', step, value: seed / (1 + step) }));
facts.push({ fact: 'recall', value: 0.5 + seed / 10 });
require('fs').appendFileSync(process.env.SOMATIZE_FACTS, facts.map((fact) => JSON.stringify(fact) + '\\n').join(''));`;

/** A small investigation with every outcome in it, in a repository with commits tagged c1 and c2. */
export async function investigate(repo) {
  repo.commit('Train', { 'train.cjs': TRAIN });
  const tree = await repo.open();
  const make = (verb, name, under, more = {}) => tree[verb]({ name, under, message: `The words of ${name}.`, ...more });
  await make('ask', 'why');
  for (const name of ['strict', 'bigger', 'stemming', 'noisy', 'leaky']) await make('suppose', name, 'why');
  for (const seed of '123') {
    const first = seed === '1' ? ['--under', 'strict', '-m', 'Lower it.'] : [];
    const run = ['somatize', 'run', 'lower', ...first, '--', 'node', 'train.cjs', seed];
    execFileSync('git', run, { cwd: repo.cwd, env: repo.env, stdio: 'pipe' });
  }
  await make('found', 'it-helps', 'lower', { validates: 'strict', message: 'Recall rises.', unchecked: true });
  await make('tried', 'double', 'bigger', { cites: 'c1' });
  await make('found', 'no-gain', 'double', { refutes: 'bigger' });
  await tree.decide({ course: 'abandon', name: 'stay-small', about: 'bigger', message: 'Size is not the cause.' });
  for (const [name, verb] of Object.entries({ english: 'validates', finnish: 'refutes' })) {
    await make('tried', name, 'stemming');
    await make('found', `in-${name}`, name, { [verb]: 'stemming', about: name });
  }
  await make('found', 'yes', 'noisy', { validates: 'noisy' });
  await make('found', 'no', 'noisy', { refutes: 'noisy' });
  await make('tried', 'split', 'leaky', { cites: 'c2' });
  await make('found', 'no-leak', 'split', { refutes: 'leaky' });
  await tree.verdict({ verdict: 'invalid', rev: 'c2', message: 'The split leaked.' });
  await make('tried', 'both', ['strict', 'stemming']);
  repo.ok('combines', 'both', 'lower', 'english');
  return tree;
}

/** A stranger's text in every place that takes text. */
export async function beHostile(repo) {
  const tree = await repo.open({ as: HOSTILE[0] });
  for (const [index, message] of HOSTILE.entries()) {
    const [question, attempt] = [`q${index}`, `a${index}`];
    await tree.ask({ name: question, message });
    await tree.tried({ name: attempt, under: question, message, cites: 'c1' });
    await tree.found({ name: `f${index}`, under: attempt, answers: question, message: 'It is so.' });
    await tree.withdraw({ name: `f${index}`, message });
    await tree.note({ rev: 'c1', message });
    await tree.decide({ course: 'abandon', name: `d${index}`, about: attempt, message });
  }
  return tree;
}
