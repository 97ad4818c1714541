import type { IsMeasured } from '../reading/names.js';
import { Prose } from '../reading/prose.js';
import { Statement } from '../reading/statement.js';
import type { Passage } from './markdown.js';

export interface Sentence {
  text: Statement;
  quoted: boolean;
  /** The line of the file on which a token stands. */
  lineAt(at: number): number;
}

/** "It never fails. [[soak]]" cites for the sentence before, so the stop moves behind the citation. */
const CITED_AFTER_STOP = /([.!])((?:\s?\(?\[\[[^[\]\n]{1,200}\]\]\)?,?){1,20})(?=\s*$|\s+[A-Z])/g;

/** Sentences are whole, however they were wrapped. */
export function sentencesOf({ text: wrapped, line, quoted }: Passage, isMeasured: IsMeasured): Sentence[] {
  const moved = wrapped.replace(CITED_AFTER_STOP, '$2$1');
  const passage = new Prose(moved.replaceAll('\n', ' '));
  const lines: number[] = [];
  let newline = moved.indexOf('\n');
  for (const { start } of passage.tokens) {
    for (; newline >= 0 && newline < start; newline = moved.indexOf('\n', newline + 1)) line++;
    lines.push(line);
  }
  const spans = new Set(passage.tokens.map((_, at) => passage.sentence(at)));
  return [...spans].map((span) => ({
    text: new Statement(passage.quote(span), isMeasured),
    quoted,
    lineAt: (at) => lines[span.from + at] ?? line,
  }));
}
