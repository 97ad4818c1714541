import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { harmless } from '../../../src/format/text.js';
import { sessionOf } from '../../../src/verbs/library.js';
import { generate } from '../../bench/generate.js';
import { beHostile, HOSTILE, investigate } from '../../drawing/sample.js';
import { Sandbox } from '../../support/sandbox.js';
import { strangers } from '../../support/stranger.js';
import { launch } from './chromium.js';

const box = new Sandbox();
let browser, repo, hostile;

beforeAll(async () => {
  browser = await launch();
  [repo, hostile] = [box.init().history(2), box.init('hostile').history(1)];
  await investigate(repo);
  await beHostile(hostile);
  hostile.ok('ask', 'wide', '-m', `${'召回率为什么这么低🚀'.repeat(5)} ${'Шифр '.repeat(9)}`);
  hostile.ok('ask', 'W'.repeat(80), '-m', `${'W'.repeat(60)} ${'mm @@ '.repeat(30)}`);
  for (const file of ['tree.html', 'tree.svg']) {
    repo.ok('draw', '-o', file);
    hostile.ok('draw', '--title', HOSTILE[1], '-o', file);
  }
});
afterAll(async () => {
  await browser?.close();
  await box.remove();
});

/** Opens a file offline. The test fails if the page asks for anything else, or meets an error. */
async function opened(from, file = 'tree.html', options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
  const url = pathToFileURL(join(from.cwd, file)).href;
  const troubles = [];
  page.on('request', (request) => request.url() !== url && troubles.push(request.url()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  const card = (name) => page.locator('.card').filter({ has: page.locator('.name').getByText(name, { exact: true }) });
  return Object.assign(page, {
    troubles,
    card,
    names: () => page.locator('.card .name').allTextContents(),
    selected: () => page.textContent('#panel h2'),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async find(words) {
      await page.fill('#search', words);
      await page.keyboard.press('Enter');
    },
  });
}

describe('the chain', () => {
  test('is verified, and ends at the head that the command prints', async () => {
    const page = await opened(repo);
    expect(await page.textContent('#chain')).toContain('Chain verified');
    await page.click('#chain');
    expect(await page.textContent('#panel pre')).toBe(repo.json('head').head);
  });

  test.each([
    ['prose', 'Size is not the cause', 'Size is now the cause'],
    ['an event', '\\"says\\":\\"refutes', '\\"says\\":\\"refutez'],
    ['a curve', '\\"step\\":7', '\\"step\\":8'],
    ['the form', '"commits":[', '"commits":{'],
  ])('shows as broken, with nothing drawn, when one byte of %s is changed', async (_, from, to) => {
    const html = readFileSync(join(repo.cwd, 'tree.html'), 'utf8');
    expect(html).toContain(from);
    repo.write('changed.html', html.replace(from, to));
    const page = await opened(repo, 'changed.html');
    expect(await page.textContent('#chain')).toBe('Chain broken');
    expect(await page.locator('.card, #panel').count()).toBe(0);
  });

  test('holds across a merge of two journals', async () => {
    const [ours, theirs] = [box.init('ours').history(1), box.init('theirs').history(1)];
    ours.ok('ask', 'same', '-m', 'Ours?');
    theirs.ok('ask', 'same', '-m', 'Theirs?');
    ours.git('fetch', theirs.cwd, 'refs/somatize/tree');
    await sessionOf(await ours.open()).journal.merge(ours.git('rev-parse', 'FETCH_HEAD'));
    ours.ok('draw', '-o', 'tree.html');
    const page = await opened(ours);
    expect(await page.textContent('#chain')).toContain('3 events');
    expect(await page.names()).toEqual(ours.json('moves').moves.map(({ name }) => name));
  });
});

describe("a stranger's text", () => {
  test('stays text on the cards, in the panel, in search and in history', async () => {
    const page = await opened(hostile);
    expect(await page.title()).toBe(harmless(HOSTILE[1]).replace('\uffff', '\ufffd'));
    for (const [index, text] of HOSTILE.entries()) {
      await page.find(`a${index}`);
      expect(await page.textContent('#panel .lead')).toBe(harmless(text).replace('\uffff', '\ufffd'));
      expect(await page.locator('img, a, b b, body script').count()).toBe(0);
    }
    await page.find(HOSTILE[0]);
    await page.keys('Escape', ...'['.repeat(30));
    expect(await page.locator('img, a, body script').count()).toBe(0);
    expect(await page.evaluate(() => window.pwned)).toBeUndefined();
  });

  test('stays text in trials, reviews, orders and verdicts too', async () => {
    const forged = strangers();
    forged.ok('draw', '--all-lines', '-o', 'tree.html');
    const page = await opened(forged);
    for (const name of ['h', 'a', 'f', 'd']) {
      await page.find(name);
      expect(await page.selected()).toBe(name);
      expect(await page.textContent('#panel')).toContain('<img src=x');
      expect(await page.locator('img, a, body script').count()).toBe(0);
    }
  });

  test('could not run even if it got into the file', async () => {
    const html = readFileSync(join(repo.cwd, 'tree.html'), 'utf8');
    const intruder = '<script>window.pwned=1</script><img src="data:," onerror="window.pwned=1">';
    repo.write('intruded.html', html.replace('<body>', `<body>${intruder}`));
    const page = await opened(repo, 'intruded.html');
    expect(await page.evaluate(() => window.pwned)).toBeUndefined();
    expect(page.troubles.splice(0).join()).toContain('Content Security Policy');
  });
});

describe('the SVG', () => {
  test('is well formed, and no text leaves its card', async () => {
    for (const from of [repo, hostile]) {
      const page = await opened(from, 'tree.svg');
      expect(await page.locator('parsererror, script').count()).toBe(0);
      expect(await page.locator('.card').count()).toBeGreaterThan(10);
      const spilling = await page.$$eval('.card text', (texts) =>
        texts.flatMap((text) => {
          const [own, face] = [text, text.closest('.card').querySelector('.face')].map((each) =>
            each.getBoundingClientRect(),
          );
          return own.right > face.right || own.bottom > face.bottom ? text.textContent : [];
        }),
      );
      expect(spilling).toEqual([]);
    }
  });

  test.each(['light', 'dark'])('has a contrast of 4.5 for all text in %s', async (colorScheme) => {
    const page = await opened(repo, 'tree.svg', { colorScheme });
    const { paper, pairs } = await page.evaluate(() => {
      const fillOf = (element) => getComputedStyle(element).fill.match(/\d+/g).map(Number);
      const behind = (text) =>
        text.closest('.inverse')?.previousSibling ?? text.closest('.card')?.querySelector('.face');
      const paper = fillOf(document.querySelector('.paper'));
      const texts = [...document.querySelectorAll('text')];
      return { paper, pairs: texts.map((text) => [fillOf(text), behind(text) ? fillOf(behind(text)) : paper]) };
    });
    const linear = (channel) => (channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const contrast = ([a, b]) => Math.max(light(a) / light(b), light(b) / light(a));
    expect(light(paper) < 0.5).toBe(colorScheme === 'dark');
    expect(pairs.filter((pair) => contrast(pair) < 4.5)).toEqual([]);
  });
});

describe('reading', () => {
  test('starts from what worked, what did not and why', async () => {
    const page = await opened(repo);
    const [worked, failed] = await page.locator('#panel section').allTextContents();
    expect(worked).toMatch(/What worked.*strict.*validated.*validates Recall rises/);
    expect(failed).toMatch(/What did not.*bigger.*refuted.*abandon Size is not the cause/);
  });

  test('a click gives the trials of an attempt, and their curves', async () => {
    const page = await opened(repo);
    await page.card('lower').click();
    expect(await page.textContent('#panel')).toMatch(/recall0.7 ± 0.1.*node train.cjs 3/s);
    await expect.poll(() => page.locator('#plot svg').textContent()).toMatch(/loss/);
    await page.click('#panel .move:has-text("Recall rises")');
    expect(await page.selected()).toBe('it-helps');
  });

  test('the keyboard walks the figure', async () => {
    const page = await opened(repo);
    const path = [];
    for (const key of ['ArrowDown', 'l', 'j', 'j', 'ArrowRight', 'ArrowDown', 'h', 'k']) {
      await page.keys(key);
      path.push(await page.selected());
    }
    expect(path).toEqual(['why', 'strict', 'bigger', 'stemming', 'english', 'finnish', 'stemming', 'bigger']);
  });

  test('unfolding an abandoned line and closing what was read are different controls', async () => {
    const page = await opened(repo);
    await page.keys('j', 'l', 'j');
    expect(await page.names()).not.toContain('double');
    const before = await page.card('bigger').locator('.face').boundingBox();
    await page.card('bigger').locator('.knob').click();
    expect(await page.names()).toContain('double');
    const after = await page.card('bigger').locator('.face').boundingBox();
    expect(after.y + after.height / 2).toBeCloseTo(before.y + before.height / 2, 0);
    await page.keys('Space');
    expect(await page.names()).not.toContain('double');
    expect(await page.card('bigger').textContent()).not.toContain('folded');
    await page.keys('Space', 'u');
    expect(await page.card('bigger').textContent()).toContain('3 moves folded');
    await page.click('#lines');
    expect(await page.names()).toContain('double');
  });

  test('search finds a move inside a fold, by a slip of its name, or by its standing', async () => {
    const page = await opened(repo);
    await page.keys('/', ...'doubel', 'Enter');
    expect(await page.selected()).toBe('double');
    expect(await page.card('double').locator('.ring').count()).toBe(1);
    await page.find('no');
    expect(await page.selected()).toBe('no');
    await page.find('disputed');
    expect(await page.selected()).toBe('noisy');
    await page.keys('Escape');
    expect(await page.textContent('#panel')).toContain('What worked');
  });

  test('the slider shows a hypothesis before and after its refutation was withdrawn', async () => {
    const page = await opened(repo);
    await page.find('leaky');
    const standing = () => page.textContent('#panel article > .head .badge');
    expect(await standing()).toBe('open');
    await page.fill('#time', String(Number(await page.inputValue('#time')) - 4));
    await expect.poll(standing).toBe('refuted');
    await page.fill('#time', '0');
    await expect.poll(page.names).toEqual(['why']);
    await page.keys('End');
    await expect.poll(standing).toBe('open');
  });

  test('dragging and scrolling pan, and the wheel with Ctrl zooms', async () => {
    const page = await opened(repo);
    const place = () => page.card('why').locator('.face').boundingBox();
    const start = await place();
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(160, 130);
    await page.mouse.up();
    expect((await place()).x).toBeCloseTo(start.x + 60, 0);
    await page.mouse.wheel(0, 100);
    await expect.poll(async () => Math.round((await place()).y - start.y)).toBe(-70);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await expect.poll(async () => (await place()).width).toBeGreaterThan(start.width * 1.1);
  });

  test("at a phone's width nothing overflows, and a tap selects", async () => {
    const page = await opened(repo, 'tree.html', { viewport: { width: 360, height: 700 }, hasTouch: true });
    await page.card('why').tap();
    expect(await page.selected()).toBe('why');
    await page.find('lower');
    await page.waitForSelector('#plot svg');
    const overflowing = (parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length;
    expect(await page.$$eval('html, header, footer, #panel', overflowing)).toBe(0);
  });

  test('an empty journal says how to start', async () => {
    const empty = box.init('empty');
    empty.ok('draw', '-o', 'tree.html');
    const page = await opened(empty);
    await page.keys('j', '[', ']', 'Space', '0', 'n');
    expect(await page.textContent('#panel')).toContain('No moves yet');
  });

  test.each(['wide', 'deep'])('of 5,000 moves, %s, only those near the screen are drawn', async (shape) => {
    const large = box.at(shape);
    const names = await generate(large.cwd, shape, 5000, box.env);
    large.ok('draw', '-o', 'tree.html');
    const page = await opened(large);
    await page.keys('0');
    expect(await page.locator('.knob.shut').count()).toBeGreaterThan(0);
    await page.keys('o');
    expect(await page.locator('.knob.shut').count()).toBe(0);
    await page.find(names.tried.at(-1));
    expect(await page.selected()).toBe(names.tried.at(-1));
    expect(await page.locator('#world .ring').count()).toBe(1);
    expect(await page.locator('#world .card, #world .edge').count()).toBeLessThan(500);
  });
});
