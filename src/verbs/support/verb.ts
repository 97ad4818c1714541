import type { Paint } from '../../drawing/paint.js';
import { harmlessData } from '../../format/text.js';
import type { Report } from '../../journal/change.js';
import type { Fields, Parsed } from './fields.js';
import { parseInput } from './input.js';
import { loggingRefusal } from './refusals/hook.js';
import type { Session } from './session.js';
import type { Writing } from './writing.js';

/** A line, several, or nothing. */
export type Lines = string | false | null | undefined | Lines[];

/** Text, or its bytes in pieces of whole lines. A piece holds only until the next is asked for. */
export type Output = string | Iterable<Buffer>;

export const textOf = (output: Output): string =>
  typeof output === 'string' ? output : Array.from(output, String).join('');

interface Described<F extends Fields, Result> {
  /** One line, for the list of commands. */
  summary: string;
  /** A paragraph more, for help, the manual and MCP. */
  details?: string;
  /** What follows `git somatize`. */
  examples: string[];
  input: F;
  /** The result in words, unless the verb has `print`. Its strings have been made harmless. */
  text?(result: Result, paint: Paint): Lines;
  /** The command's exit status, where it is not always 0. */
  status?(result: Result): number;
  /** What the editor starts with, when the command asks for prose. */
  draftOfProse?(session: Session, input: Record<string, unknown>): Promise<string>;
}

export interface Verb<F extends Fields = Fields, Result = unknown> extends Described<F, Result> {
  /** `most` is how many items of each list are wanted: all of them, except by a reader of text. */
  run(session: Session, input: Parsed<F>, most: number): Promise<Result>;
  /** A shorter way to the text, where the whole result would cost more. It must make its own output harmless. */
  print?(session: Session, input: Parsed<F>, paint: Paint): Promise<Output>;
  /** Drafts the write, and gives a function for its result, which `apply` never calls. */
  plan?(writing: Writing, input: Parsed<F>): Report<Result> | Promise<Report<Result>>;
  /** It needs only the journal, so it can take `--from URL`. */
  journalOnly?: boolean;
  /** Its text cuts long lists short, so it takes `--all`. */
  cutsLists?: boolean;
  /** It lasts, so other calls on the session go on meanwhile. It must not hold an investigation across an await. */
  lasts?: boolean;
  /** Whether this input can be served outside any repository. */
  anywhere?(input: Parsed<F>): boolean;
}

export const defineVerb = <F extends Fields, Result>(verb: Verb<F, Result>): Verb<F, Result> => verb;

/** A verb that is one write to the journal, and so also a line of `apply`. */
export const defineWrite = <F extends Fields, Result>(
  verb: Described<F, Result> & Required<Pick<Verb<F, Result>, 'plan'>>,
): Verb<F, Result> => ({
  ...verb,
  run: (session, input) => session.writeReporting((writing) => verb.plan(writing, input)),
});

const turn = <T>(session: Session, verb: Verb, task: () => Promise<T>) =>
  verb.lasts ? task() : session.turns.run(task);

/** Runs a verb for its data. */
export async function call(
  session: Session,
  name: string,
  verb: Verb,
  given: unknown,
  most = Infinity,
): Promise<unknown> {
  const run = async () => verb.run(session, parseInput(name, verb.input, given), most);
  return turn(session, verb, () => loggingRefusal(session, { verb: name, given }, run));
}

export const joined = (lines: Lines): string =>
  ([lines] as unknown[])
    .flat(Infinity)
    .filter((line) => typeof line === 'string')
    .join('\n');

/** Runs a verb for its text, which is safe for a terminal, and its exit status. */
export async function tell(session: Session, name: string, verb: Verb, given: unknown, paint: Paint, most: number) {
  if (verb.print) {
    const input = parseInput(name, verb.input, given);
    return { output: await turn(session, verb, () => verb.print!(session, input, paint)), status: 0 };
  }
  const result = await call(session, name, verb, given, most);
  return { output: joined(verb.text?.(harmlessData(result), paint)), status: verb.status?.(result) ?? 0 };
}

/** The summary and the details, as one paragraph. */
export const aboutVerb = ({ summary, details }: Verb): string =>
  `${summary}${summary.endsWith('?') ? '' : '.'}${details ? ` ${details}` : ''}`;
