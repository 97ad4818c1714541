import { PLAIN, type Paint } from '../drawing/paint.js';
import type { Config } from '../git/config.js';
import { Session, type SessionOptions } from '../verbs/support/session.js';
import { loadLayout } from './screen/yoga.js';
import { UNCOLOURED } from './style.js';

/** Opens the TUI on this process's terminal, and gives the exit status. */
export async function main(options: SessionOptions, paintFor: (config?: Config) => Paint): Promise<number> {
  const early: string[] = [];
  let onNotice = (notice: string): void => void early.push(notice);
  const hear = (listener: typeof onNotice) => early.forEach((onNotice = listener));
  // Git starts while Ink loads.
  const opening = Session.open({ ...options, terminal: undefined, onNotice: (notice) => onNotice(notice) });
  const [session, author, { run }] = await Promise.all([
    opening,
    opening.then((opened) => opened.author()),
    import('./run.js'),
    loadLayout(),
  ]);
  try {
    const paint = paintFor(session.repository?.config);
    return await run({ session, author, hear, paint: paint === PLAIN ? UNCOLOURED : paint });
  } finally {
    await session.close();
  }
}
