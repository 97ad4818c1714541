/** Every key of the page. Dispatch, the help and docs/drawing.md all follow this. */
export const KEYS = [
  { action: 'left', keys: ['ArrowLeft', 'h'], shown: ['←', 'h'], does: 'go to the parent' },
  {
    action: 'right',
    keys: ['ArrowRight', 'l'],
    shown: ['→', 'l'],
    does: 'go to the first child, or open a closed move',
  },
  { action: 'up', keys: ['ArrowUp', 'k'], shown: ['↑', 'k'], does: 'go to the card above' },
  { action: 'down', keys: ['ArrowDown', 'j'], shown: ['↓', 'j'], does: 'go to the card below' },
  { action: 'close', keys: [' '], shown: ['Space'], does: 'close or open what is beneath the move' },
  { action: 'open', keys: ['o'], shown: ['o'], does: 'open all that is closed' },
  { action: 'line', keys: ['u'], shown: ['u'], does: 'unfold or fold an abandoned line' },
  { action: 'lines', keys: ['a'], shown: ['a'], does: 'unfold or fold all abandoned lines' },
  { action: 'search', keys: ['/'], shown: ['/'], does: 'search' },
  { action: 'next', keys: ['n'], shown: ['n'], does: 'go to the next move found' },
  { action: 'in', keys: ['+', '='], shown: ['+'], does: 'zoom in' },
  { action: 'out', keys: ['-'], shown: ['-'], does: 'zoom out' },
  { action: 'fit', keys: ['0'], shown: ['0'], does: 'see the whole figure' },
  { action: 'earlier', keys: ['['], shown: ['['], does: 'go one event back' },
  { action: 'later', keys: [']'], shown: [']'], does: 'go one event on' },
  { action: 'back', keys: ['Escape'], shown: ['Esc'], does: 'go back to the overview' },
  { action: 'help', keys: ['?'], shown: ['?'], does: 'list the keys and the edges' },
] as const satisfies { action: string; keys: string[]; shown: string[]; does: string }[];

export type KeyAction = (typeof KEYS)[number]['action'];

/** What a key press asks for, unless it belongs to the browser or to the control that has the focus. */
export function actionOf({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): KeyAction | undefined {
  // AltGr, which many layouts need for brackets, arrives as Ctrl with Alt.
  if (metaKey || ctrlKey !== altKey) return undefined;
  const inside = (selector: string) => (target as Element).closest(selector) !== null;
  const taken =
    (inside('#search') && key !== 'Escape') ||
    (inside('#time') && key.startsWith('Arrow')) ||
    (inside('button, summary') && key === ' ');
  return taken ? undefined : KEYS.find(({ keys }) => (keys as readonly string[]).includes(key))?.action;
}
