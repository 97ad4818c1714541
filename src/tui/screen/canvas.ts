import { isNarrow, slice, widthOf } from './cells.js';

interface Span {
  start: number;
  end: number;
  text: string;
}

/**
 * What Ink draws on: the bundle puts this in place of Ink's own `Output`, which keeps an object for every cell and so
 * takes longer than a key may. It holds whole spans, and has no clipping, since every line comes cut to fit.
 */
export default class Canvas {
  private readonly width: number;
  private readonly rows: Span[][];

  constructor({ width, height }: { width: number; height: number }) {
    this.width = width;
    this.rows = Array.from({ length: height }, () => []);
  }

  write(x: number, y: number, block: string, options: { transformers: ((line: string) => string)[] }): void {
    block.split('\n').forEach((line, offset) => {
      const row = this.rows[y + offset];
      if (!row || line === '') return;
      const text = options.transformers.reduce((each, transform) => transform(each), line);
      const span = { start: x, end: x + widthOf(text), text };
      this.rows[y + offset] = [...row.flatMap((under) => uncovered(under, span)), span];
    });
  }

  get(): { output: string; height: number } {
    const lines = this.rows.map((spans) => {
      let [line, at] = ['', 0];
      for (const { start, end, text } of spans.sort((a, b) => a.start - b.start)) {
        line += ' '.repeat(start - at) + text;
        // Terminals disagree on how wide an emoji is, so what follows one is placed outright.
        if (!isNarrow(text) && end < this.width) line += `\x1b[K\x1b[${end + 1}G`;
        at = end;
      }
      return line + ' '.repeat(Math.max(0, this.width - at));
    });
    return { output: lines.join('\n'), height: lines.length };
  }
}

function uncovered(under: Span, over: Span): Span[] {
  if (under.end <= over.start || under.start >= over.end) return [under];
  const part = (start: number, end: number) =>
    start < end ? [{ start, end, text: slice(under.text, start - under.start, end - under.start) }] : [];
  return [...part(under.start, over.start), ...part(over.end, under.end)];
}
