import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { curve } from '../../src/index.js';
import { TREE } from '../support/forge.js';
import { root, sandbox } from '../support/sandbox.js';

// The bundle holds every kind of event of format 1, a merge with clashes, and kept values. Neither it nor its read-back
// may ever be made again: a later version may add to what is read back, and must not change it.

test('a journal stored in format 1 opens whole, and takes a new write', async () => {
  const { head, moves, says, folded, ...expected } = JSON.parse(
    readFileSync(join(root, 'fixtures/format-1.json'), 'utf8'),
  );
  const repo = sandbox().init();
  repo.git('fetch', '-q', join(root, 'fixtures/format-1.bundle'), `${TREE}:${TREE}`);
  const tree = await repo.open({ now: () => Date.UTC(2030, 0) });
  expect(await tree.verify({ head })).toMatchObject({ ok: true, complete: true, ignored: 0 });
  expect(await tree.moves()).toMatchObject({ head, moves, says, folded });
  expect({
    clashes: (await tree.status()).clashes,
    trials: (await tree.trials()).trials,
    orders: (await tree.order()).orders,
    invocations: (await tree.show({ name: 'low-and-high' })).invocations,
  }).toMatchObject(expected);
  expect((await curve(tree, { run: expected.trials[0].id })).y).toEqual([0.9, 0.5, 0.25]);
  await tree.ask({ name: 'later', under: 'why-loss', message: 'Does it still open?' });
  expect((await tree.verify()).ok).toBe(true);
});
