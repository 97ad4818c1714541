import { Refusal } from '../format/refusal.js';
import { firstLine } from '../format/text.js';
import { leaseOn } from '../reasoning/leases.js';
import { samePerson } from '../reasoning/policy.js';
import { flag, message, moveArgument, required, text } from './support/fields.js';
import { badInput } from './support/input.js';
import { defineWrite } from './support/verb.js';
import { minuteOf } from './support/wording.js';
import { optionalText } from './support/writing.js';

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const LONGEST = 366 * SECONDS.d;

function secondsIn(duration: string): number {
  const parts = /^(?:\d{1,9}(?:\.\d+)?[smhdw])+$/.test(duration) ? [...duration.matchAll(/([\d.]+)(\w)/g)] : [];
  const seconds = parts.reduce(
    (sum, [, count, unit]) => sum + Number(count) * SECONDS[unit as keyof typeof SECONDS],
    0,
  );
  if (seconds > 0 && seconds <= LONGEST) return seconds;
  throw badInput(
    'take',
    `${JSON.stringify(firstLine(duration))} is not a duration of up to a year`,
    'Give one like 90m, 2h, 1h30m or 3d.',
  );
}

export default defineWrite({
  summary: 'Say that you are working on a move, so that others can leave it',
  details: 'A lease runs out by itself, and stops nobody from writing. Taking your own again renews it.',
  examples: ['take too-strict --for 2h'],
  input: {
    name: required(moveArgument('the move', { also: ['move'] })),
    for: text('how long, such as 90m, 2h or 3d; 2h by default', { value: 'DURATION' }),
    message: message('what you mean to do', () => false),
    force: flag('take it even from someone who holds it'),
  },
  plan(writing, input) {
    const { tree, draft } = writing;
    const move = writing.move(input.name);
    const name = tree.nameOf(move);
    const until = new Date(draft.now + 1000 * secondsIn(input.for ?? '2h')).toISOString();
    const held = leaseOn(tree, move, draft.now);
    if (held && !input.force && !samePerson(held.who, draft.actor)) {
      throw new Refusal(
        'taken',
        `${name} is taken by ${held.who} until ${minuteOf(held.until)}`,
        'Take another move, or wait. If they have gone, use --force.',
      );
    }
    draft.add({ kind: 'take', ref: tree.idOf(move), payload: { until }, body: optionalText(input.message) });
    draft.subject = `take ${name}`;
    return () => ({ name, who: draft.actor, until });
  },
  text: ({ name, until }, paint) => `${paint.strong(name)} is yours until ${minuteOf(until)}`,
});
