import { readFigures, type Figure } from './figures.js';
import type { IsMeasured } from './names.js';
import { phrases, type Span } from './phrases.js';
import { Prose } from './prose.js';
import { contentStems, partsOf } from './stems.js';

/** "37 of 50", "37 out of the 50", "37/50". */
interface StatedCount extends Span {
  k: Figure;
  n: Figure;
}

const TIMES_OUT = phrases('time|times|timed|timing out');
const OUT_OF = phrases('of|/, out of, of the|these|those|all|its|our, out of the|all');

/** Prose with its figures, and what each clause is about. */
export class Statement extends Prose {
  readonly figures: Figure[];
  readonly amounts: Figure[];
  readonly statedCounts: StatedCount[] = [];
  private readonly figureStarting = new Map<number, Figure>();
  private readonly stemsBySpan = new Map<Span, Set<string>>();
  private readonly stemsByToken: string[][] = [];

  constructor(source: string, isMeasured?: IsMeasured) {
    super(source);
    this.figures = readFigures(this, isMeasured);
    this.amounts = this.figures.filter(({ role }) => role === 'amount');
    for (const figure of this.figures) if (figure.role !== 'name') this.figureStarting.set(figure.from, figure);
    for (const k of this.figureStarting.values()) {
      const link = OUT_OF.lengthAt(this.tokens, k.to);
      const n = link ? this.figureAt(k.to + link) : undefined;
      if (n && !k.unit && !n.unit && k.step >= 1) this.statedCounts.push({ from: k.from, to: n.to, k, n });
    }
  }

  /** The figure that starts at this token, unless it is part of a name. */
  figureAt = (at: number): Figure | undefined => this.figureStarting.get(at);

  amountAt = (at: number): Figure | undefined => (this.figureAt(at)?.role === 'amount' ? this.figureAt(at) : undefined);

  stemsAt(at: number): string[] {
    const token = this.tokens[at];
    if (this.starts(TIMES_OUT, at)) return ['timeout'];
    const named = token?.kind === 'word' || token?.text[0] === '`';
    return (this.stemsByToken[at] ??= named ? contentStems(partsOf(token.text.replaceAll('`', ''))) : []);
  }

  /** The content words of a clause, a sentence or the whole. */
  stemsIn(span: Span = this.whole): Set<string> {
    let stems = this.stemsBySpan.get(span);
    if (stems) return stems;
    this.stemsBySpan.set(span, (stems = new Set()));
    for (let at = span.from; at < span.to; at++) for (const root of this.stemsAt(at)) stems.add(root);
    return stems;
  }
}
