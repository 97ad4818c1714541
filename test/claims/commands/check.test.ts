import { expect, it } from 'vitest';
import { of } from '../support.js';
import { lab } from './lab.js';

async function withFindings() {
  const made = await lab();
  const { repo, tree, measure } = made;
  await measure('low', { recall: 0.312, crashes: of(0, 3000) }, { args: ['--words', '40'] });
  await tree.found({ name: 'short', under: 'low', message: 'Recall is 0.31.' });
  await tree.found({ name: 'soak', under: 'low', message: 'It never crashes in 3,000 runs.' });
  await tree.found({ name: 'boast', under: 'low', message: 'Recall is 0.93.', unchecked: true });
  await (
    await repo.open({ as: 'Reviewer B' })
  ).review({ name: 'short', verdict: 'reproduced', message: 'The same here.' });
  return made;
}

const PAPER = `# Results

We show that recall is 31.2% under 40 words [[short]], and that it does not
always recover. It never
crashes [[soak]].

\`\`\`answers
{"why": {"recall": 0.31}}
\`\`\`
`;

it('passes a paper that says what the findings do, until one is withdrawn', async () => {
  const { repo, tree } = await withFindings();
  repo.write('paper.md', PAPER);
  expect(repo.run(['check', 'paper.md'])).toMatchObject({
    status: 0,
    stdout: "paper.md:4: REPORT_BOUND 'never' means at most 0.1% (0 of 3,000, 95%) (note)\n",
  });
  await tree.withdraw({ name: 'short', message: 'I read the wrong column.' });
  const { status, stdout } = repo.run(['check', 'paper.md']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^paper.md:3: REPORT_CITES_WITHDRAWN \[\[short\]\][^]*^paper.md:8: REPORT_ANSWER_STALE /m);
});

it('fails on warnings only with --strict, and takes no figure from an unchecked finding', async () => {
  const { repo } = await withFindings();
  repo.write('docs/paper.md', 'Recall is 0.93.\n');
  expect(repo.in('docs').json('check', 'paper.md')).toMatchObject({
    ok: true,
    warnings: 1,
    findings: [{ file: 'paper.md', line: 1, code: 'REPORT_UNSOURCED_NUMBER' }],
  });
  expect(repo.run(['check', '--strict', '-'], { input: 'Recall is 0.93.' }).status).toBe(1);
});

it('names the cause when it cannot read the file, and prints no control codes', async () => {
  const { repo, refused } = await withFindings();
  expect(refused('check', 'missing.md').message).toContain('missing.md cannot be read');
  expect(refused('check', repo.write('wide.md', Buffer.from('\ufeffRecall', 'utf16le'))).code).toBe('not-utf-8');
  const { stdout } = repo.run(['check', repo.write('sly.md', 'See [[\x1bc]].')]);
  expect(stdout).toContain('REPORT_UNKNOWN_CODE no move is named \\u001bc');
});
