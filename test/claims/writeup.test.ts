import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkWriteup } from '../../src/claims/writeup/check.js';
import { of } from './support.js';

const move = (name, kind, text, more = {}) => ({ name, kind, text, lifecycle: 'active', review: 'checked', ...more });
const finding = (name, text, more) => move(name, 'finding', text, { questions: ['why'], ...more });
const moves = [
  move('why', 'question', 'Why the parser never finishes 45 files'),
  move('open', 'question', 'Is it fast?'),
  move('base', 'attempt', 'Baseline', {
    review: 'unchecked',
    values: [{ recall: 0.61 }],
    scope: 'train.py --batch 64',
  }),
  move('tuned', 'attempt', 'Tuned', { values: [{ recall: 0.74 }, { recall: 0.76 }] }),
  move('idea', 'hypothesis', 'It is 77% noise.', { refuted: true }),
  finding('gain', 'Recall is 0.75, not the earlier 0.52.', { values: [{ recall: 0.75, converged: 1 }], tested: true }),
  finding('soak', 'It never crashed in 3,000 runs.', { values: [{ crashes: of(0, 3000) }] }),
  finding('flaky', 'It passed 37 of 50.', { review: 'unchecked' }),
  finding('moot', 'Pooling is irrelevant.', { claimKind: 'exclusion' }),
  finding('fought', 'The cache helps.', { review: 'contested' }),
  finding('shaky', 'The index helps.', { atRisk: true }),
  finding('gone', 'Recall is 0.93.', { lifecycle: 'withdrawn', values: [{ recall: 0.93 }] }),
  finding('old', 'Recall is 0.52.', { lifecycle: 'superseded', values: [{ recall: 0.52 }] }),
  finding('__init__', 'It starts.'),
];
const investigation = {
  constants: [512],
  named: (name) => moves.find((each) => each.name === name.toLowerCase()),
  ofKind: (...kinds) => moves.filter(({ kind }) => kinds.includes(kind)),
};
const remarks = (markdown) =>
  checkWriteup(markdown, investigation).findings.map(({ line, code }) => `${line} ${code.replace('REPORT_', '')}`);

describe('a sentence', () => {
  it.each([
    ['Recall rose from 0.61 to 75% with a batch of 64 and 512 tokens [[gain]].'],
    ['Recall rose by 0.14, or 23%.'],
    ['We ran 3 seeds in 2024 with GPT-4 at the 95% level.'],
    ['Recall is 0.83.', 'UNSOURCED_NUMBER'],
    ['Recall is 0.93.', 'UNSOURCED_NUMBER'],
    ['It is 77% noise.', 'UNSOURCED_NUMBER'],
    ['See [[nowhere]].', 'UNKNOWN_CODE'],
    ['See [[GAIN]], [[__init__]], [[gain|the gain]] and the matrix [[1, 2]].'],
    ['Recall is high [[gone]].', 'CITES_WITHDRAWN'],
    ['An earlier reading was withdrawn [[gone]].'],
    ['Recall is low [[old]].', 'CITES_SUPERSEDED'],
    ['We show that recall rose [[gain]] [[base]].'],
    ['We show that it passes [[flaky]].', 'OVERSTATES_STANDING'],
    ['This confirms [[idea]].', 'OVERSTATES_STANDING'],
    ['This **confirms** the cache helps [[fought]].', 'OVERSTATES_STANDING'],
    ['This does not confirm it [[flaky]].'],
    ['An unreviewed run shows that it passes [[flaky]].'],
    ['The index helps [[shaky]].', 'OMITS_DISPUTE'],
    ['It never crashes.', 'ABSOLUTE_UNBACKED'],
    ['It never crashes [[gain]].', 'ABSOLUTE_UNBACKED'],
    ['It never crashes [[soak]].', 'BOUND'],
    ['It never crashes. [[soak]]', 'BOUND'],
    ['Never run it twice. All of it is cached. It cannot be proven.'],
    ['The vendor says "it never crashes. It always works."'],
    ['> It never crashes at 0.83.', 'UNSOURCED_NUMBER'],
    ['Pooling has no effect [[gain]].', 'ABSENCE_UNBACKED'],
    ['Pooling has no effect [[moot]]. A leak is not ruled out.'],
    ['The gain is significant.', 'SIGNIFICANCE_UNBACKED'],
    ['The gain is significant [[gain]], and significant again (p < 0.05).'],
    ['The threshold causes the drop.', 'CAUSAL_UNCITED'],
    ['The threshold causes the drop [[gain]].'],
    ['## Does it always reach 0.83?'],
    ['## 2.4 Why the parser never finishes 45 files'],
    ['It `never` takes [0.83](https://example.org/0.83) <!-- always 0.83 --> at https://example.org/0.84.'],
  ])('%s', (markdown, code) => expect(remarks(markdown)).toEqual(code ? [`1 ${code}`] : []));

  it('only warns of an untested denial', () => {
    expect(checkWriteup('The gain is *not* significant.', investigation).findings).toMatchObject([
      { level: 'warning' },
    ]);
  });

  it('gives the bound of a backed absolute', () => {
    const [note] = checkWriteup('It never crashes [[soak]].', investigation).findings;
    expect(note.message).toBe("'never' means at most 0.1% (0 of 3,000, 95%)");
  });
});

describe('a document', () => {
  const paper = [
    '--- ',
    'title: It never fails at 0.83',
    '---',
    'The gain is not',
    'significant (p > 0.05), and it never',
    'crashes [[soak]]. Recall is `a',
    'b` and',
    '0.83 here.',
    '',
    '```',
    'it always prints 0.83',
    '```',
    '',
    '| run | recall |',
    '|---|---|',
    '| base | 0.61 |',
    '| other | 0.99 |',
    '',
    '- It always',
    '  works.',
    '',
    '<p align="center" width="83">',
    'It took 83 ms.</p>',
  ];
  const expected = [
    '5 BOUND',
    '8 UNSOURCED_NUMBER',
    '17 UNSOURCED_NUMBER',
    '19 ABSOLUTE_UNBACKED',
    '23 UNSOURCED_NUMBER',
  ];

  it('is read in whole sentences, and each remark names the line of its word', () => {
    expect(remarks(paper.join('\n'))).toEqual(expected);
  });

  it('reads the same as Windows saves it', () => {
    expect(remarks(`\ufeff${paper.join('\r\n')}`)).toEqual(expected);
  });

  it('never throws, and names only lines that exist', () => {
    const piece = fc.constantFrom(
      ...'[[ ]] gain \n \n\n ` ``` answers > * | - " 0.83 never . <!-- { } # ( )'.split(' '),
      ' ',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        const markdown = pieces.join('');
        const lines = markdown.split('\n').length;
        for (const { line } of checkWriteup(markdown, investigation).findings) expect(line).toBeLessThanOrEqual(lines);
      }),
      { seed: 9, numRuns: 300 },
    );
  });
});

describe('the answers block', () => {
  it.each([
    ['{"why": {"recall": 0.75, "converged": true, "rate": 0.74, "runs": "37 of 50"}}'],
    ['{"recall": 0.8, "commit": "3f2a9c1", "log": "runs/83/out.txt", "best": "tuned"}'],
    ['{"recall": 0.80}', 'ANSWER_UNBACKED'],
    ['{"recall": 75}', 'ANSWER_UNBACKED'],
    ['{"recall": -0.75}', 'ANSWER_UNBACKED'],
    ['{"converged": false}', 'ANSWER_UNBACKED'],
    ['{"open": 0.75}', 'ANSWER_UNBACKED'],
    ['{"why": 0.52}', 'ANSWER_STALE'],
    ['{"why": {"recall": [0.93]}}', 'ANSWER_STALE'],
  ])('%s', (json, code) => expect(remarks(`\`\`\`answers\n${json}\n\`\`\``)).toEqual(code ? [`2 ${code}`] : []));

  it('must be a JSON object', () => {
    expect(remarks('```answers\n{recall: 1}\n```\n```answers\n[1]\n```')).toEqual([
      '1 ANSWERS_UNREADABLE',
      '4 ANSWERS_UNREADABLE',
    ]);
  });
});
