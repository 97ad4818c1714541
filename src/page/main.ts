import { Refusal } from '../format/refusal.js';
import { App } from './app.js';
import { byId, fill } from './dom.js';
import { type Setting, verified } from './embedded.js';
import { brokenNotice, frame } from './frame.js';
import { Reader } from './reader.js';

const setting = JSON.parse(byId('setting').textContent) as Setting;

try {
  const { tree, kept, absent } = verified(document.getElementById('journal')?.textContent ?? '');
  const proof = { head: tree.head, events: tree.log.length, absent, ignored: tree.ignored.length };
  fill(document.body, frame(setting.title, proof));
  new App(new Reader(tree, { ...setting, stale: new Map(setting.stale) }), kept, proof).start();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  fill(document.body, brokenNotice(setting.title, error.message));
}
