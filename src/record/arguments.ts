import { basename } from 'node:path';
import { isSecretSetting, REDACTED, redactText } from '../format/credentials.js';

/** Programs that take a secret after a word which does not say so. */
const SECRET_AFTER: [program: RegExp, word: RegExp][] = [
  [/^(?:sshpass|twine|mongo(?:sh|dump|restore)?)$/, /^-p$/],
  [/^redis-cli$/, /^(?:-a|--pass)$/],
  [/^wandb$/, /^login$/],
];

/** The argument without its secret, where only its place in the command shows that it is one. */
function byPosition(argument: string, previous: string, programs: string[]): string {
  const [, name = '', value = ''] = /^([\w.+-]+)=(.*)$/s.exec(argument) ?? [];
  // In a script for a shell, the value ends at the first space.
  if (!/^-\w*c$/.test(previous) && isSecretSetting(name, value)) return `${name}=${REDACTED}`;
  if (/^-p./.test(argument) && programs.some((each) => /^(?:mysql|mariadb|sshpass)/.test(each))) return `-p${REDACTED}`;
  // What follows may be the next option, unless it is spelled as no option is.
  if (/^-(?:-.*|[a-z][a-z-]*|.)$/is.test(argument)) return argument;
  if (/^(?:-u|--(?:proxy-)?user)$/.test(previous) && programs.includes('curl')) {
    return argument.replace(/:.+/s, `:${REDACTED}`);
  }
  const isSecret =
    (/^--?[\w.-]+$/.test(previous) && isSecretSetting(previous, argument)) ||
    (previous === '-p' && programs.includes('login')) ||
    SECRET_AFTER.some(([program, word]) => word.test(previous) && programs.some((each) => program.test(each)));
  return isSecret ? REDACTED : argument;
}

/**
 * A command as it may be stored, and what was taken out of it. The shell has already expanded `$API_KEY` by now, so
 * the values of secret variables are looked for too, whatever flag they follow.
 */
export function redactArguments(
  argv: readonly string[],
  env: NodeJS.ProcessEnv,
): { argv: string[]; redacted: string[] } {
  const secrets = Object.entries(env).filter(
    ([name, value = '']) => value.length >= 8 && !value.startsWith('/') && isSecretSetting(name, value),
  ) as [string, string][];
  const programs = argv.slice(0, 8).map((argument) => basename(argument));
  const redacted = new Set<string>();
  const clean = argv.map((argument, index) => {
    const previous = argv[index - 1] ?? '';
    let text = byPosition(argument, previous, programs);
    const name =
      /^[\w.+-]{1,64}(?==)/.exec(text)?.[0] ?? (text === REDACTED && /^-[\w.-]{1,64}$/.test(previous) && previous);
    if (text !== argument) redacted.add(name ? `the value of ${name}` : `the secret in argument ${index}`);
    for (const [variable, value] of secrets) {
      if (text.includes(value)) redacted.add(`the value of $${variable}`);
      text = text.replaceAll(value, REDACTED);
    }
    const found = redactText(text);
    for (const kind of found.redacted) redacted.add(kind);
    return found.text.toWellFormed();
  });
  return { argv: clean, redacted: [...redacted] };
}
