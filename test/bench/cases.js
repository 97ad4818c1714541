import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from './shapes.js';

const WRITE = [3.5, 6];
const message = 'Wider windows keep short documents.';

/**
 * Every verb that needs no remote, once for all faces. `input(n)` gives its arguments and then its flags, for a count
 * that never repeats. `before` is a call that is not timed, and that an open session first reads unless it is `unseen`.
 * `target` is the command's, at 1,000 and 100,000 moves.
 */
export function casesFor({ names, seed, folder }) {
  const random = seeded(seed);
  const any = (verb) => names[verb][random(names[verb].length)];
  const nth = (verb, n) => names[verb][n % names[verb].length];
  const recent = (verb) => names[verb].at(-1 - random(Math.min(100, names[verb].length)));
  const root = names.ask[0];
  const file = (name, content) => (content && writeFileSync(join(folder, name), content), join(folder, name));
  const reporting = (n) => ['sh', '-c', `printf '{"fact":"loss","value":0.%d}\\n' 9 7 5 ${n} 25 >>"$SOMATIZE_FACTS"`];
  const measure = (n) => [
    'run',
    { name: `measured-${n}` },
    { under: [any('suppose')], message, command: reporting(n) },
  ];
  const write = (verb, input, more) => ({ verb, input, target: WRITE, writes: true, ...more });
  const read = (verb, input, target, more) => ({ verb, input, target, ...more });
  const whole = { slow: true };
  let ordered = 0;
  const blindOrder = ['order', { action: 'issue', name: root }, { to: 'blind', blind: true, message }];
  const asBlindSeat = { only: 'command', before: () => (ordered++ === 0 ? blindOrder : ['ask', {}, { message }]) };
  return [
    // Before the writes below have made the journal longer.
    read('verify', () => [], [8, 170], whole),
    write('ask', () => [{}, { message }]),
    write('ask', () => [{}, { message }], {
      label: 'ask, after another has written',
      before: () => ['ask', {}, { message, as: 'someone' }],
      unseen: true,
    }),
    write('suppose', () => [{}, { under: [any('ask')], message }]),
    write('tried', () => [{}, { under: [any('suppose')], cites: ['HEAD'], message }]),
    write('found', () => [{}, { under: [any('tried')], validates: [any('suppose')], message }]),
    write('found', (n) => [{}, { under: [`measured-${n}`], message: 'The loss is 0.25.' }], {
      label: 'found, checked',
      before: measure,
    }),
    write('decide', () => [{ course: 'pursue' }, { about: [any('suppose')], message }], { label: 'decide pursue' }),
    write('decide', () => [{ course: 'abandon' }, { about: [recent('suppose')], message }], {
      label: 'decide abandon',
    }),
    write('hang', () => [{ child: any('found') }, { under: [root] }]),
    write('says', () => [{ from: any('found'), says: 'refutes', to: any('suppose') }, { about: [any('tried')] }]),
    write('retract', (n) => [{ from: nth('found', n), says: 'under', to: root }], {
      before: (n) => ['hang', { child: nth('found', n) }, { under: [root] }],
    }),
    write('combines', (n) => [{ from: nth('tried', n), to: [nth('tried', n + 1)] }]),
    write('cite', (n) => [{ name: any('tried'), rev: `HEAD~${n % 100}` }]),
    write('reword', () => [{ name: any('suppose') }, { message }]),
    write('rename', (n) => [{ from: '@', to: `renamed-${n}` }], { before: () => ['ask', {}, { message }] }),
    write('withdraw', (n) => [{ name: nth('found', n) }, { message }]),
    write('restore', (n) => [{ name: nth('found', n) }], {
      before: (n) => ['withdraw', { name: nth('found', n) }, { message }],
    }),
    write('note', () => [{}, { message }]),
    write('verdict', (n) => [{ verdict: n % 2 ? 'sound' : 'invalid', rev: 'c150' }, { message }]),
    write('apply', (n) => [{ lines: [{ verb: 'verdict', verdict: n % 2 ? 'sound' : 'invalid', rev: 'c150' }] }], {
      label: 'the same verdict, by apply',
      only: 'library',
    }),
    write('keep', (n) => [{ file: file('kept', `--seed ${n}`) }]),
    write('review', (n) => [{ name: `reviewed-${n}`, verdict: n % 2 ? 'pass' : 'fail' }, { message }], {
      before: (n) => ['found', { name: `reviewed-${n}` }, { message, validates: [any('suppose')], as: 'someone' }],
    }),
    write('policy', (n) => [{}, { constant: [String(n)] }]),
    write('take', (n) => [{ name: nth('suppose', n) }]),
    write('release', (n) => [{ name: nth('suppose', n) }], { before: (n) => ['take', { name: nth('suppose', n) }] }),
    write('order', () => [
      { action: 'issue', name: any('suppose') },
      { to: 'checker', message },
    ]),

    read('here', () => [], WRITE),
    read('show', (n) => [{ name: any(['suppose', 'tried', 'found'][n % 3]) }], WRITE),
    read('status', () => [], [4, 12]),
    read('search', () => [{ words: ['sparse', 'calibration', 'drift'] }], [4, 12]),
    read('search', () => [{ words: ['treshold', 'drift'] }], [4, 12], { label: 'search, with a typing slip' }),
    read('moves', () => [], [4, 25], whole),
    read('moves', () => [{}, { 'all-lines': true }], [4, 25], {
      ...whole,
      label: 'moves --all-lines',
      only: 'command',
    }),
    read('moves', () => [{}, { json: true }], undefined, { ...whole, label: 'moves --json', only: 'command' }),
    read('head', () => []),
    read('why', () => [{ path: 'train.py:1' }]),
    read('brief', () => []),
    read('check', () => [
      { file: [file('paper.md', `The loss fell to 0.25 in an unreviewed run [[${any('found')}]].\n`.repeat(50))] },
    ]),
    read('refusals', () => []),

    read('run', (n) => [{ name: `plain-${n}` }, { command: ['true'] }], [6, 9], { label: 'run -- true' }),
    read('rerun', (n) => [{ name: `measured-${n}` }, { yes: true }], undefined, { before: measure }),
    read('trials', () => []),
    read('plot', (n) => [{ name: [`measured-${n}`] }], undefined, { before: measure }),
    read('data', () => []),
    read('diff', () => [{ a: any('tried'), b: any('tried') }]),
    read('log', () => []),
    read('doctor', () => [], undefined, whole),
    read('export', () => [{}, { format: 'markdown', output: file('report.md') }], undefined, {
      ...whole,
      label: 'export --format markdown',
    }),
    read('go', (n) => [{ name: any('tried') }, { branch: `again-${n}` }]),

    // A session has one author, so only the command changes seats.
    write('suppose', () => [{}, { under: [root], message, as: 'blind' }], { ...asBlindSeat, label: 'suppose, blind' }),
    read('status', () => [{}, { as: 'blind' }], [4, 12], { ...asBlindSeat, label: 'status, blind' }),
    read('show', () => [{ name: any('found') }], WRITE, { ...asBlindSeat, label: 'show, while others are blind' }),
  ];
}
