import type { Remark } from '../claims/writeup/record.js';
import { counted } from '../format/text.js';
import { flag, list, required } from './support/fields.js';
import { nameOfInput, readText } from './support/files.js';
import { defineVerb } from './support/verb.js';

const LARGEST_WRITEUP = 4 * 2 ** 20;

export default defineVerb({
  summary: 'Check that a Markdown write-up says no more than the findings',
  details:
    'Moves are cited as [[name]]. It reports unsourced numbers, overstated standing, withdrawn or superseded evidence, unbacked absolutes and a wrong answers block, and exits 1 on errors.',
  examples: ['check paper.md', 'check --strict docs/results.md docs/summary.md'],
  input: {
    file: required(list('the write-up; - is standard input', { positional: true, value: 'FILE' })),
    strict: flag('exit 1 on warnings too'),
  },
  journalOnly: true,
  async run(session, { file: files, strict }) {
    const { checkWriteup } = await import('../claims/writeup/check.js');
    const { citablesIn } = await import('./support/evidence/citables.js');
    const investigation = citablesIn(await session.read());
    const findings: (Remark & { file: string })[] = [];
    const checked = { sentences: 0, numbers: 0, codes: 0 };
    for (const file of files) {
      const markdown = await readText(session, { file, limit: LARGEST_WRITEUP, hint: 'Check it chapter by chapter.' });
      const report = checkWriteup(markdown, investigation);
      for (const remark of report.findings) findings.push({ file: nameOfInput(file), ...remark });
      for (const key of ['sentences', 'numbers', 'codes'] as const) checked[key] += report.checked[key];
    }
    const count = (level: Remark['level']) => findings.filter((each) => each.level === level).length;
    const [errors, warnings, notes] = [count('error'), count('warning'), count('note')];
    // Standard output holds only lines that an editor or CI can follow.
    if (!session.options.terminal?.json) {
      const read = `${counted(checked.sentences, 'sentence')}, ${counted(checked.numbers, 'number')} and ${counted(checked.codes, 'citation')}`;
      session.notice(`${counted(errors, 'error')} and ${counted(warnings, 'warning')} in ${read}`);
    }
    return { ok: errors === 0 && !(strict && warnings > 0), errors, warnings, notes, checked, findings };
  },
  text: ({ findings }, paint) =>
    findings.map(({ file, line, level, code, message }) =>
      level === 'error'
        ? `${file}:${line}: ${paint.alarm(code)} ${message}`
        : `${file}:${line}: ${paint.strong(code)} ${message} (${level})`,
    ),
  status: ({ ok }) => (ok ? 0 : 1),
});
