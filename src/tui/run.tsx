import { type Instance, render } from 'ink';
import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import type { Paint } from '../drawing/paint.js';
import type { Session } from '../verbs/support/session.js';
import { App } from './app.js';
import { listen } from './screen/keyboard.js';
import { Terminal } from './screen/terminal.js';
import { Window } from './view/window.js';

/** In milliseconds. A look at the journal is a few lines to a git process that is already running. */
const POLL_EVERY = 250;

const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;

/** Ink erases the scrollback for each frame that fills the window. So it only lays frames out, and hands them over. */
function sinkFor(terminal: Terminal): NodeJS.WriteStream {
  const sink = Object.assign(new EventEmitter(), { write: (frame: string) => frame && terminal.paint(frame) });
  return Object.defineProperty(sink, 'columns', { get: () => terminal.size.columns }) as unknown as NodeJS.WriteStream;
}

interface Opened {
  session: Session;
  author: string | undefined;
  paint: Paint;
  /** Takes whoever should hear the session's notices. */
  hear(listener: (notice: string) => void): void;
}

/** Has the terminal until the reader quits, and gives the exit status. */
export async function run({ hear, ...opened }: Opened): Promise<number> {
  const { stdin, stdout } = process;
  const terminal = new Terminal(stdin, stdout);
  let ink: Instance | undefined;
  let polling: NodeJS.Timeout | undefined;
  let onSignal: (signal: NodeJS.Signals) => void = () => {};
  process.on('exit', () => terminal.giveBack());
  try {
    return await new Promise<number>((end, fail) => {
      const draw = () => {
        if (ink) return ink.rerender(<Window app={app} />);
        // In its debug mode Ink writes each frame whole and at once, whatever the environment says of CI.
        const options = { debug: true, patchConsole: false, exitOnCtrlC: false, isScreenReaderEnabled: false };
        ink = render(<Window app={app} />, { ...options, stdout: sinkFor(terminal) });
        ink.waitUntilExit().catch(fail);
      };
      const app = new App({ ...opened, terminal, draw, quit: () => end(0) });
      onSignal = (signal) => end(128 + constants.signals[signal]);
      for (const signal of SIGNALS) process.on(signal, onSignal);
      process.once('uncaughtException', fail);
      for (const stream of [stdin, stdout]) stream.on('error', () => end(128 + constants.signals.SIGHUP));
      stdin.on('end', () => end(0));
      stdout.on('resize', () => {
        terminal.forget();
        app.changed();
      });
      terminal.take();
      listen(stdin, (key) => app.press(key));
      hear((notice) => app.notice(notice));
      app.start().then(() => (polling = setInterval(() => app.poll(), POLL_EVERY)), fail);
    });
  } finally {
    clearInterval(polling);
    // Should closing be slow, another signal ends the process.
    for (const signal of SIGNALS) process.off(signal, onSignal);
    terminal.giveBack();
  }
}
