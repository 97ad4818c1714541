import { trialLine, valueInWords } from '../drawing/trial-words.js';
import { Refusal } from '../format/refusal.js';
import { firstLine, shortId, someOf } from '../format/text.js';
import type { Value } from '../format/values.js';
import { agreementOf, type Results } from '../record/agreement.js';
import { flag, list, moveArgument, number, required } from './support/fields.js';
import { badInput } from './support/input.js';
import type { Session } from './support/session.js';
import { Checkout, planRerun, rerunInWords } from './support/trials/repeat.js';
import { launching, runTrial } from './support/trials/run.js';
import { defineVerb } from './support/verb.js';
import { indented } from './support/wording.js';

/** Leaves room for sums taken in another order. */
const TOLERANCE = 1e-9;

async function confirm({ options }: Session): Promise<void> {
  const streams = options.terminal?.streams;
  if (!streams?.stdin.isTTY) {
    throw new Refusal(
      'unconfirmed',
      "a recorded command may be a stranger's, and nobody is here to agree to it",
      'Read it, then add --yes.',
    );
  }
  streams.stderr.write('Run it? [y/N] ');
  const lines = (await import('node:readline')).createInterface({ input: streams.stdin, terminal: false });
  const answer = await new Promise<string>((heard) => lines.once('line', heard).once('close', () => heard('')));
  lines.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new Refusal('declined', 'nothing was run', 'Answer y to run it.');
}

function change(before: Value | null, after: Value | null): string {
  const [was, is] = [before, after].map((value) => (value === null ? 'nothing' : valueInWords(value)));
  return was === is ? `${JSON.stringify(before)} → ${JSON.stringify(after)}` : `${was} → ${is}`;
}

export default defineVerb({
  summary: 'Run a trial again at its own commit, and compare the values',
  details:
    'It shows the command and asks first. It runs in a temporary checkout, with the recorded inputs and installed ' +
    'packages linked in, and is recorded as a trial that repeats the first. Exit status 1 means that the values differ.',
  examples: ['rerun at-2.0', 'rerun at-2.0 --yes --tolerance 0.01'],
  input: {
    name: required(moveArgument('an attempt, for its last trial that is done; or a trial')),
    yes: flag('do not ask', { short: 'y' }),
    tolerance: number('the relative difference that still agrees; 1e-9 by default', { value: 'FRACTION' }),
    keep: flag('leave the checkout, with what the run wrote there'),
    command: list('after --, the recorded command with its credentials put back', {
      trailing: true,
      value: 'CMD',
    }),
    ...launching,
  },
  lasts: true,
  async run(session, input) {
    const { tolerance = TOLERANCE } = input;
    if (tolerance < 0) throw badInput('rerun', '--tolerance cannot be negative');
    const plan = await session.turns.run(() => planRerun(session, input.name, input.command));
    session.notice(rerunInWords(session, plan));
    if (!input.yes) await confirm(session);
    const agreement = (rerun: Results) => agreementOf(plan.original, rerun, tolerance);
    const terms = input.tolerance === undefined ? undefined : `Compared with a tolerance of ${tolerance}.`;
    const checkout = new Checkout(session);
    try {
      const { started, command } = await session.turns.run(() => checkout.start(plan, terms));
      const ran = await runTrial(
        session,
        started,
        { ...input, command },
        (rerun) => agreement(rerun).agrees ?? undefined,
      );
      if (!ran.recorded) throw new Refusal('not-recorded', 'the rerun could not be compared', 'See above.');
      return { trial: ran, original: plan.original, ...agreement(ran), checkout: input.keep ? checkout.path : null };
    } finally {
      if (!input.keep) await checkout.remove();
    }
  },
  text({ trial, original, agrees, compared, files, checkout }, paint) {
    const paths = (same: boolean) =>
      someOf(files.filter((file) => file.same === same).map(({ path }) => firstLine(path)));
    const changed = trial.inputs.filter(({ digest }, index) => digest !== original.inputs[index]?.digest);
    const first = `trial ${shortId(original.id)}`;
    return [
      trialLine({ ...trial, values: {} }),
      indented([
        compared.map(
          ({ name, before, after, same }) =>
            `${firstLine(name)}: ${same ? `${valueInWords(after!)}, the same` : paint.alarm(change(before, after))}`,
        ),
        paths(true) !== '' && `the same bytes: ${paths(true)}`,
        paths(false) !== '' && `not the same bytes: ${paths(false)}`,
        changed.length > 0 && `inputs that changed since: ${someOf(changed.map(({ path }) => firstLine(path)))}`,
        trial.env !== original.env && 'the environment is not the same',
      ]),
      paint.strong(
        agrees === null
          ? `There is nothing of ${first} to agree with.`
          : `It ${agrees ? 'agrees' : 'does not agree'} with ${first}.`,
      ),
      trial.state === 'failed' &&
        paint.faint('The checkout has only the commit, installed packages and what was given to --input.'),
      checkout && `The checkout is in ${checkout}; git worktree remove --force removes it.`,
    ];
  },
  status: ({ trial, agrees }) => trial.exit || (agrees === false ? 1 : 0),
});
