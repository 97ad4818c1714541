import { firstLine } from '../../format/text.js';
import { checkAnswers } from './answers.js';
import { readMarkdown } from './markdown.js';
import { Sources } from './numbers.js';
import type { Investigation, Remark } from './record.js';
import { sentencesOf, type Sentence } from './sentences.js';
import { judgeCitations, judgeWording, type Citation, type Said } from './wording.js';

interface WriteupReport {
  checked: { sentences: number; numbers: number; codes: number };
  findings: Remark[];
}

function citationsIn({ text }: Sentence, investigation: Investigation): { citations: Citation[]; unknown: Said[] } {
  const citations: Citation[] = [];
  const unknown: Said[] = [];
  text.tokens.forEach(({ start, end }, at) => {
    // `[[1, 2]]` is a matrix, and `[[name|label]]` is a wiki's way to cite.
    const name = /^\[\[ ?([^\s,|\]]+) ?(?:\|[^\]]*)?\]\]$/.exec(text.source.slice(start, end))?.[1];
    const move = name === undefined ? undefined : investigation.named(name);
    if (move) citations.push({ move, at });
    else if (name)
      unknown.push({
        level: 'error',
        code: 'REPORT_UNKNOWN_CODE',
        at,
        message: `no move is named ${firstLine(name, 90)}`,
      });
  });
  return { citations, unknown };
}

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s.?]+/g, ' ')
    .trim();

/** Whether a Markdown document says more than the investigation's findings do. Moves are cited as `[[name]]`. */
export function checkWriteup(markdown: string, investigation: Investigation): WriteupReport {
  const { passages, answers } = readMarkdown(markdown);
  const questions = new Set(investigation.ofKind('question').map(({ text }) => wordsOf(text)));
  const sources = new Sources(investigation);
  const sentences = passages.flatMap((passage) => sentencesOf(passage, sources.isMeasured));
  let codes = 0;
  const remarks = sentences.flatMap((sentence) => {
    const { text, quoted, lineAt } = sentence;
    const { citations, unknown } = citationsIn(sentence, investigation);
    codes += citations.length + unknown.length;
    const asks =
      text.isQuestion(0) ||
      [text.source, text.source.slice(text.source.indexOf(':') + 1)].some((each) => questions.has(wordsOf(each)));
    return [
      ...unknown,
      ...judgeCitations(text, citations, !asks && !quoted),
      ...(asks || quoted ? [] : judgeWording(text, citations)),
      ...(asks ? [] : sources.unsourced(text, citations)),
    ].map(({ at, ...said }) => ({ line: lineAt(at), excerpt: firstLine(text.source.slice(0, 200), 160), ...said }));
  });
  const findings = [...remarks, ...answers.flatMap((block) => checkAnswers(block, investigation))].sort(
    (a, b) => a.line - b.line,
  );
  return { checked: { sentences: sentences.length, numbers: sources.checked, codes }, findings };
}
