import { Refusal } from '../format/refusal.js';
import { harmlessJson, shellWord } from '../format/text.js';
import { parseInput } from '../verbs/support/input.js';
import { loggingRefusal } from '../verbs/support/refusals/hook.js';
import { Session, type SessionOptions } from '../verbs/support/session.js';
import { call, tell, type Verb } from '../verbs/support/verb.js';
import { parseArguments } from './arguments.js';
import { commandOptions } from './options.js';
import { notice, paintFor, print } from './output.js';
import { gatherProse } from './prose.js';

/** How many items of a list a person is shown without --all. */
const MOST_LISTED = 15;

interface CommandOptions {
  json?: boolean;
  tree?: string;
  as?: string;
  help?: boolean;
  file?: string;
  all?: boolean;
  from?: string;
}

export function sessionOptions({ json = false, tree, as }: CommandOptions): SessionOptions {
  return {
    tree,
    as: as ?? (process.env.SOMATIZE_AS || undefined),
    // A copy, since Node is slow to list the real one, and does so for each git that it starts.
    env: { ...process.env },
    onNotice: notice,
    terminal: { streams: process, json },
  };
}

function openSession(options: CommandOptions): Promise<Session> {
  if (options.from === undefined) return Session.open(sessionOptions(options));
  const { SOMATIZE_TOKEN: token, SOMATIZE_USERNAME: username } = process.env;
  return Session.openUrl(options.from, { ...sessionOptions(options), token, username });
}

/** Runs one verb from its command line, and gives the exit status. */
export async function runCommand(name: string, verb: Verb, words: string[]): Promise<number> {
  const input = parseArguments(name, verb, words);
  const options: CommandOptions = {};
  for (const key of Object.keys(commandOptions(verb))) {
    Object.assign(options, { [key]: input[key] });
    delete input[key];
  }
  if (options.help) return (await import('./help-command.js')).main([name]);
  const parse = () => parseInput(name, verb.input, input);
  const session = verb.anywhere?.(parse()) ? new Session(sessionOptions(options)) : await openSession(options);
  let savedAs;
  try {
    const prose = await loggingRefusal(session, { verb: name, given: input }, () => {
      // Checked before an editor is opened for a command that could not succeed.
      parse();
      return gatherProse(session, name, verb, input, options.file);
    });
    if (prose) input[prose.key] = prose.text;
    savedAs = prose?.text.trim() && prose.savedAs;
    if (options.json) {
      const result = await call(session, name, verb, input);
      print(harmlessJson(result));
      return verb.status?.(result) ?? 0;
    }
    const paint = paintFor(session.repository?.config);
    const { output, status } = await tell(session, name, verb, input, paint, options.all ? Infinity : MOST_LISTED);
    print(output);
    return status;
  } catch (error) {
    if (!savedAs || !(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.code,
      error.message,
      `${error.hint}\nYour text is safe. Use it with: -F ${shellWord(savedAs)}`,
      error.details,
    );
  } finally {
    await session.close();
  }
}
