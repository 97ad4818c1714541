import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { layout, open } from '../../dist/lib/index.js';
import { executablePath, launch } from '../page/browser/chromium.js';
import { FACES, WITH_FILES } from './faces.js';
import { investigation } from './shapes.js';

/** Milliseconds from `task` starting until the page has painted what it did. */
const untilPainted = (page, task) =>
  page.evaluate(`(async () => {
    const began = (${task})();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
  })()`);

function pressing() {
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '[', bubbles: true }));
  return began;
}

async function timePage(bench, file, label, target) {
  const browser = await launch();
  const inMs = { unit: 'ms', runs: bench.large ? 1 : 5 };
  let page;
  const before = async () => {
    await page?.close();
    page = await browser.newPage();
  };
  const load = () => page.goto(pathToFileURL(file).href, { timeout: 0 }).then(() => untilPainted(page, () => 0));
  await bench.time('page', label, load, { ...inMs, before, target });
  if (page && !target) await bench.time('page', 'one step through history', () => untilPainted(page, pressing), inMs);
  await browser.close();
}

export async function run(bench) {
  const runs = bench.large ? 1 : 3;
  const tree = await open({ cwd: bench.cwd, env: bench.env });
  const rows = await tree.moves();
  await tree.close();
  await bench.time('library', 'layout', () => layout(rows), { unit: 'ms', runs: 3 });

  for (const face of WITH_FILES) {
    const { call, close } = await FACES[face](bench);
    for (const format of ['svg', 'html']) {
      const output = join(bench.folder, `tree.${format}`);
      await bench.time(face, `draw -o FILE.${format}`, () => call('draw', {}, { output }), { runs });
    }
    await close?.();
  }
  const html = join(bench.folder, 'tree.html');
  if (!executablePath || !bench.wants('page', 'open, verify and draw')) return;
  if (!existsSync(html)) bench.somatize(['draw', '-o', html]);
  await timePage(bench, html, 'open, verify and draw');
  if (bench.large) return;
  const larger = await open({ cwd: bench.cwd, env: bench.env, tree: 'larger' });
  await larger.apply({ lines: investigation(bench.shape, 5000, bench.seed).lines });
  await larger.draw({ output: html });
  await larger.close();
  await timePage(bench, html, 'open, verify and draw 5,000 moves', 1000);
}
