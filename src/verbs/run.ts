import { SEPARATOR } from '../drawing/words.js';
import { list, message, moveList, required, text } from './support/fields.js';
import { launching, runTrial } from './support/trials/run.js';
import { startTrial } from './support/trials/start.js';
import { trialLine } from '../drawing/trial-words.js';
import { defineVerb } from './support/verb.js';

export default defineVerb({
  summary: 'Run a program, and record its code, invocation and results together',
  details:
    'The run becomes a trial of the attempt NAME, which is made if it is new. Uncommitted work is snapshotted, and ' +
    'credentials are redacted. The program reports by appending JSON lines such as {"fact":"loss","value":0.3} to ' +
    "the file $SOMATIZE_FACTS. The terminal, signals and exit status are the program's own.",
  examples: [
    'run at-2.0 --under too-strict -m "Threshold 2.0" -- python train.py --threshold 2.0',
    'run wide --input data.csv --output model.pt --metrics logs/metrics.csv -- python train.py --seed 2',
  ],
  input: {
    name: text('the attempt; by default a name is made', { positional: true, value: 'NAME' }),
    message: message('what is being tried; by default the command', () => false),
    under: moveList('what the attempt hangs under'),
    input: list('a file or folder that it reads, to record by hash', { value: 'FILE' }),
    output: list('a file or folder that it writes, to record by hash', { value: 'FILE' }),
    metrics: list('a JSON, YAML, CSV or TSV file of results, or a folder of them', { value: 'FILE' }),
    stamp: list('something to say of every value that it makes', { value: 'KEY=VALUE' }),
    command: required(
      list('the program and its arguments, after --', { trailing: true, value: 'CMD', also: ['argv'] }),
    ),
    ...launching,
  },
  lasts: true,
  async run(session, input) {
    const ran = await runTrial(session, await session.turns.run(() => startTrial(session, input)), input);
    // Standard output is the program's.
    if (ran.recorded && session.options.terminal?.json === false)
      session.notice(ran.attempt + SEPARATOR + trialLine(ran));
    return ran;
  },
  status: ({ exit }) => exit ?? 0,
});
