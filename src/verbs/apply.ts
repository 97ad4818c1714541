import { isFields } from '../format/event.js';
import { exceeds, LIMITS, tooLarge } from '../format/limits.js';
import { messageOf, Refusal } from '../format/refusal.js';
import { counted, firstLine } from '../format/text.js';
import { didYouMean, nearMisses } from '../reasoning/lookup.js';
import { loadVerb, VERB_NAMES } from './registry.js';
import { data, text } from './support/fields.js';
import { readText } from './support/files.js';
import { badInput, parseInput } from './support/input.js';
import { type Asked, traced } from './support/refusals/hook.js';
import { defineVerb, type Verb } from './support/verb.js';

const EXAMPLE = 'Each line is one object, such as {"verb":"ask","name":"q","message":"Why?"}';

function* linesOf(text: string): Generator<string> {
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) yield line!;
}

function parsedLine(line: string): unknown {
  if (!/^\s*\{/.test(line)) {
    const is = /^\s*\[/.test(line) ? 'a JSON array, not an object' : 'not an object: it does not start with {';
    throw badInput('apply', `it is ${is}`, EXAMPLE);
  }
  if (exceeds(line, LIMITS.line)) throw tooLarge('the line', LIMITS.line, EXAMPLE);
  try {
    return JSON.parse(line);
  } catch (error) {
    // The parser's message may quote the line, which may hold anything.
    throw badInput('apply', `it is not JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ''}`, EXAMPLE);
  }
}

async function writingVerb(name: unknown): Promise<Verb> {
  if (typeof name !== 'string') throw badInput('apply', 'it is not an object with a "verb"', EXAMPLE);
  const verb = await loadVerb(name);
  if (verb?.plan) return verb;
  const cause = verb ? `${name} cannot be applied: it is not a plain write` : `there is no verb "${firstLine(name)}"`;
  throw badInput('apply', cause, verb ? undefined : didYouMean(nearMisses(name, VERB_NAMES)));
}

export default defineVerb({
  summary: 'Make many writes at once from JSON Lines, all or nothing',
  details: `${EXAMPLE}. Its keys are the verb's long flags and its arguments: name, course, child, from, says, to, verdict, rev. A line may name moves that earlier lines made.`,
  examples: ['apply moves.jsonl'],
  input: {
    file: text('the file; standard input by default', { positional: true, value: 'FILE' }),
    lines: data<readonly Record<string, unknown>[]>('the writes as objects, instead of a file'),
  },
  async run(session, { file, lines }) {
    if (lines !== undefined && !Array.isArray(lines)) throw badInput('apply', 'lines must be an array of objects');
    const text = lines
      ? ''
      : await readText(session, { file, limit: LIMITS.input, hint: 'Split it into several files.' });
    const verbs = new Map<unknown, Verb>();
    return session.write(async (writing) => {
      const { tree, draft } = writing;
      writing.bulk = true;
      const before = tree.moves.length;
      let [number, applied] = [0, 0];
      let asked: Asked | undefined;
      try {
        for (const line of (lines ?? linesOf(text)) as Iterable<unknown>) {
          number++;
          asked = { verb: 'apply', given: line };
          if (typeof line === 'string' && line.trim() === '') continue;
          const object = typeof line === 'string' ? parsedLine(line) : line;
          const { verb: name, ...given } = isFields(object) ? object : { verb: undefined };
          if (!verbs.has(name)) verbs.set(name, await writingVerb(name));
          const verb = verbs.get(name)!;
          asked = { verb: name as string, given, midway: applied > 0 };
          await verb.plan!(writing, parseInput(asked.verb, verb.input, given));
          applied++;
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const { code, message, hint, details } = error;
        const whole = new Refusal(code, `line ${number}: ${message}`, `${hint}\nNothing was written.`, details);
        throw traced(whole, { ...asked }, error);
      }
      if (applied > 1) draft.subject = `apply ${counted(applied, 'write')}`;
      return { applied, moves: tree.moves.length - before, head: tree.head ?? null };
    });
  },
  text: ({ applied, moves }) => `applied ${counted(applied, 'line')}, making ${counted(moves, 'move')}`,
});
