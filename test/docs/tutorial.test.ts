import { expect, test } from 'vitest';
import { blocksOf } from '../support/docs.js';
import { sandbox } from '../support/sandbox.js';

const withoutHashes = (text) => text.replace(/\b[0-9a-f]{8}\b/g, 'HASH');

test("the tutorial's commands run, and print what it shows", () => {
  const blocks = blocksOf('docs/tutorial.md');
  const script = blocks.map(({ language, text }) => `echo @@@\n${language === 'sh' ? text : ''}`).join('');
  const { status, stdout } = sandbox()
    .at()
    .exec('sh', ['-e', '-c', `exec 2>&1\n${script}`], { input: '' });
  expect(status, stdout).toBe(0);
  const outputs = stdout.split('@@@\n').slice(1);
  const shown = [...blocks.entries()].filter(([, { language }]) => language === 'text');
  expect(shown.length).toBeGreaterThan(5);
  for (const [index, { text }] of shown) {
    for (const part of text.split(/…\n/)) expect(withoutHashes(outputs[index - 1])).toContain(withoutHashes(part));
  }
});
