import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';

export interface Key {
  /** As the table of keys spells it: `j`, `Enter`, `Ctrl-d`. */
  name: string;
  /** What it types. */
  text?: string;
}

const NAMES: Record<string, string> = {
  return: 'Enter',
  enter: 'Enter',
  escape: 'Esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
};

/** How long a lone escape waits, in milliseconds, in case it starts an arrow key. */
const ESCAPE_WAIT = 30;

function keyOf(typed: string | undefined, { name = '', ctrl, meta, shift }: Keypress): Key {
  if (typed && !ctrl && !meta && !/^[^ -~\xa0-\uffff]/.test(typed))
    return { name: typed === ' ' ? 'Space' : typed, text: typed };
  const base = NAMES[name] ?? (name.length > 1 ? name[0]!.toUpperCase() + name.slice(1) : name);
  return { name: (name === 'escape' ? '' : ctrl ? 'Ctrl-' : meta ? 'Alt-' : shift ? 'Shift-' : '') + base };
}

/**
 * Reports keys one at a time, and a paste whole, so that pasted text is never taken for commands. Ink's own input hook
 * does neither, and cannot tell Backspace from Delete.
 */
export function listen(input: NodeJS.ReadStream, press: (key: Key) => void): void {
  let pasted: string | undefined;
  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_WAIT } as unknown as Interface);
  input.on('keypress', (typed: string | undefined, key: Keypress) => {
    if (key.name === 'paste-start') pasted = '';
    else if (pasted === undefined) press(keyOf(typed, key));
    else if (key.name !== 'paste-end') pasted += key.sequence;
    else {
      press({ name: 'Paste', text: pasted.replace(/\r\n?/g, '\n') });
      pasted = undefined;
    }
  });
}
