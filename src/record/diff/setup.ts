import { isFields } from '../../format/event.js';
import { append } from '../../format/lists.js';
import { ifPossible } from '../../format/possible.js';
import { byText, shellWord } from '../../format/text.js';
import { isFlag } from '../../reasoning/comparison.js';
import type { Parts } from '../probe/graph.js';
import { leavesOf, LONGEST_PATH, spelled } from '../probe/settings.js';

/** A command line by its parts, so that the order of flags does not count: `--lr 2`, `--lr=2` and `lr=2` name a value. */
export function argumentsOf(argv: string[]): [name: string, value: string][] {
  const named = new Map<string, string[]>();
  const give = (name: string, value: string) => append(named, name, value);
  let flag = 'command';
  argv.forEach((word, index) => {
    const [, name, value] = /^([-+]{0,2}[a-z_][\w./-]*)=([^]*)/i.exec(word) ?? [];
    if (name !== undefined) give(name, shellWord(value!));
    else if (!isFlag(word)) give(flag, shellWord(word));
    else if (isFlag(argv[index + 1]) || index === argv.length - 1) give(word, 'on');
    if (name !== undefined || isFlag(word)) flag = name === undefined ? word : 'command';
  });
  return [...named].map(([name, values]) => [name, values.join(' ')]);
}

/** A kept invocation by its parts: JSON by its keys, lines by their `name: value`, and a command by its flags. */
export function invocationParts(text: string): [name: string, value: string][] {
  const json = ifPossible(() => JSON.parse(text) as unknown);
  if (isFields(json)) return leavesOf(json).map(([name, value]) => [name, spelled(value)]);
  const sections: { indent: number; path: string }[] = [];
  return text
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .flatMap((line): [string, string][] => {
      const [, indent, name, value] = /^( *)([\w.-]+)(?::(?= |\r?$)| =)(.*)/.exec(line) ?? [];
      if (name === undefined) return argumentsOf(line.match(/\S+/g) ?? []);
      while (sections.length > 0 && sections.at(-1)!.indent >= indent!.length) sections.pop();
      const path = sections.length > 0 ? `${sections.at(-1)!.path.slice(-LONGEST_PATH)}.${name}` : name;
      sections.push({ indent: indent!.length, path });
      return value!.trim() ? [[path, value!.trim()]] : [];
    });
}

/** Several trials as one setup. What varies among them, such as a seed, has all its values. */
export function pooled(pairs: [name: string, value: string][]): Parts {
  const values = new Map<string, Set<string>>();
  for (const [name, value] of pairs) values.set(name, (values.get(name) ?? new Set<string>()).add(value));
  return Object.fromEntries([...values].map(([name, all]) => [name, [...all].sort(byText).join(', ')]));
}
