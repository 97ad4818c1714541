// The one table of keys. Dispatch, the bottom line, `?` and docs/tui.md are all made from it.

export interface Binding {
  keys: readonly string[];
  does: string;
  /** Its word in the bottom line, if it is shown there. */
  hint?: string;
}

const MOVE = {
  down: { keys: ['j', 'Down'], does: 'A row down' },
  up: { keys: ['k', 'Up'], does: 'A row up' },
  pageDown: { keys: ['.', 'PgDn'], does: 'A page down' },
  pageUp: { keys: [',', 'PgUp'], does: 'A page up' },
  top: { keys: ['<', 'Home'], does: 'To the top' },
  bottom: { keys: ['>', 'End'], does: 'To the bottom' },
} as const;

const JUMP = {
  parent: { keys: ['p'], does: 'To its parent, or a choice of them' },
  otherPlace: { keys: ['P'], does: 'To the same move under its next parent' },
  follow: { keys: ['o'], does: 'Follow one of its edges' },
  newest: { keys: ['@'], does: 'To the newest move' },
  back: { keys: ['b'], does: 'Back to where the last jump began' },
} as const;

const FIND = {
  search: { keys: ['/'], does: 'Search names and text, folded or not', hint: 'search' },
  nextMatch: { keys: ['n'], does: 'The next match', hint: 'next' },
  previousMatch: { keys: ['N'], does: 'The previous match' },
  filter: { keys: ['F'], does: 'Filter: open, disputed, at risk, mine', hint: 'filter' },
  nextFilter: { keys: [']'], does: 'The next filter' },
  previousFilter: { keys: ['['], does: 'The previous filter' },
  zoom: { keys: ['z'], does: 'Show only this move and what is beneath it' },
  escape: { keys: ['Esc'], does: 'Leave the detail, search, filter or zoom', hint: 'back' },
} as const;

const FOLD = {
  fold: { keys: ['Space'], does: 'Close or open what you have read', hint: 'fold' },
  closeAll: { keys: ['-'], does: 'Close everything' },
  openAll: { keys: ['='], does: 'Open everything that you closed' },
  unprune: { keys: ['x'], does: 'Look inside a pruned line, or fold it again', hint: 'pruned line' },
  unpruneAll: { keys: ['X'], does: 'The same for every pruned line' },
} as const;

const READ = {
  enter: { keys: ['Enter'], does: 'Read the detail, or open the folded line', hint: 'open' },
  pane: { keys: ['Tab', 'Shift-Tab'], does: 'The other pane' },
  toOutline: { keys: ['h', 'Left'], does: 'The outline' },
  toDetail: { keys: ['l', 'Right'], does: 'The detail' },
  scrollDown: { keys: ['J', 'Ctrl-d'], does: 'Scroll the detail down' },
  scrollUp: { keys: ['K', 'Ctrl-u'], does: 'Scroll the detail up' },
  resize: { keys: ['+', '_'], does: 'One pane alone, or both' },
} as const;

const WRITE = {
  ask: { keys: ['a'], does: 'Ask a question under it', hint: 'ask' },
  askAnew: { keys: ['A'], does: 'Ask a question under nothing' },
  suppose: { keys: ['s'], does: 'Suppose: a hypothesis under it', hint: 'suppose' },
  tried: { keys: ['t'], does: 'Tried: an attempt under it', hint: 'tried' },
  found: { keys: ['f'], does: 'Found: a finding under it', hint: 'found' },
  decide: { keys: ['d'], does: 'Decide to pursue or abandon it', hint: 'decide' },
  hang: { keys: ['H'], does: 'Hang it under another move too' },
  says: { keys: ['S'], does: 'Say what it means for another move' },
  reword: { keys: ['e'], does: 'Reword it', hint: 'reword' },
  rename: { keys: ['r'], does: 'Rename it' },
  withdraw: { keys: ['w'], does: 'Withdraw it, or restore it' },
  verdict: { keys: ['v'], does: 'Give a verdict on its commit', hint: 'verdict' },
  go: { keys: ['g'], does: 'Go to its commit, on a new branch', hint: 'go' },
} as const;

const OTHER = {
  copy: { keys: ['y'], does: 'Copy its name' },
  refresh: { keys: ['R', 'Ctrl-l'], does: 'Take in what was fetched, and draw again' },
  suspend: { keys: ['Ctrl-z'], does: 'Suspend to the shell' },
  help: { keys: ['?'], does: 'List the keys', hint: 'keys' },
  quit: { keys: ['q', 'Ctrl-c'], does: 'Quit', hint: 'quit' },
} as const;

export const BROWSING = { ...MOVE, ...WRITE, ...FIND, ...FOLD, ...READ, ...JUMP, ...OTHER };

export const IN_FORM = {
  accept: { keys: ['Enter'], does: 'Take the highlighted move, or else write', hint: 'write' },
  nextField: { keys: ['Tab'], does: 'The next field', hint: 'next field' },
  previousField: { keys: ['Shift-Tab'], does: 'The previous field' },
  down: { keys: ['Down', 'Ctrl-n'], does: 'The next move offered, or the next field' },
  up: { keys: ['Up', 'Ctrl-p'], does: 'The previous move offered, or the previous field' },
  editor: { keys: ['Ctrl-o'], does: "Write the text in git's editor", hint: 'editor' },
  cancel: { keys: ['Esc'], does: 'Close the form, keeping its text for next time', hint: 'cancel' },
} as const;

export const TYPING = {
  left: { keys: ['Left', 'Ctrl-b'], does: 'A character left, or the previous choice' },
  right: { keys: ['Right', 'Ctrl-f'], does: 'A character right, or the next choice' },
  wordLeft: { keys: ['Alt-b', 'Ctrl-Left'], does: 'A word left' },
  wordRight: { keys: ['Alt-f', 'Ctrl-Right'], does: 'A word right' },
  start: { keys: ['Home', 'Ctrl-a'], does: 'To the start' },
  end: { keys: ['End', 'Ctrl-e'], does: 'To the end' },
  erase: { keys: ['Backspace'], does: 'Erase a character, or a move that was picked' },
  eraseNext: { keys: ['Delete', 'Ctrl-d'], does: 'Erase the next character' },
  eraseWord: { keys: ['Ctrl-w', 'Alt-Backspace'], does: 'Erase a word' },
  eraseToStart: { keys: ['Ctrl-u'], does: 'Erase to the start' },
  eraseToEnd: { keys: ['Ctrl-k'], does: 'Erase to the end' },
} as const;

const CLOSE = {
  accept: { keys: ['Enter'], does: 'Accept', hint: 'accept' },
  cancel: { keys: ['Esc'], does: 'Cancel', hint: 'cancel' },
} as const;

export const IN_SEARCH = CLOSE;

export const IN_MENU = { ...MOVE, ...CLOSE, cancel: { ...CLOSE.cancel, keys: ['Esc', 'q', '?'], hint: 'close' } };

export type Bindings = Record<string, Binding>;

export const SECTIONS: Record<string, Bindings> = {
  Move: MOVE,
  Write: WRITE,
  Find: FIND,
  Fold: FOLD,
  Read: READ,
  Jump: JUMP,
  Other: OTHER,
  'In a form': IN_FORM,
  'While typing': TYPING,
};

export const actionFor = <Table extends Bindings>(table: Table, key: string): keyof Table | undefined =>
  Object.keys(table).find((action) => table[action]!.keys.includes(key));

export type Movement = keyof typeof MOVE;

/** Where a movement leads, in a list whose positions run from 0 to `last`. */
export function moved(movement: Movement, from: number, last: number, page: number): number {
  const step = { down: 1, up: -1, pageDown: page, pageUp: -page, top: -Infinity, bottom: Infinity }[movement];
  return Math.max(0, Math.min(last, from + step));
}
