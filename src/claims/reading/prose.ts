import { phrases, type Phrases, type Span } from './phrases.js';
import { tokenize, type Token } from './tokens.js';

const SENTENCE_ENDS = '.!?\n。！？';
const CLAUSE_ENDS = ',;:()[]—，；';
const CONJUNCTION = phrases('but|although|though|whereas|while|however|yet|except|unless');
const NO_CONJUNCTION = phrases("not|hasn't|haven't|isn't|aren't|as yet, yet to, all|nothing|anything but");
const ABBREVIATION = phrases('vs|e.g|i.e|cf|al|approx|avg|resp|incl|excl ., no|fig|eq|sec|tab|ch . #');

const NEGATOR = phrases(`
  not|no|nor|neither|cannot|without|unable|insufficient|unclear|unlikely|whether|never|none|nothing|nobody,
  hardly|rarely|seldom|doubt|doubtful|unknown|untested, fail|fails|failed|failing to, little|weak evidence, yet to,
  too early|few|noisy|small to, far from, to see|check|test|know if`);
const NO_NEGATOR = phrases('not only|just|surprisingly, no . #, no doubt|matter, without exception|fail|doubt');
const ABSENT_THING = phrases('without, with no');
const MAIN_CLAUSE = phrases('the|it|we|is|are|was|were');
const SOFTENER = phrases('almost|nearly|near|virtually|practically|roughly|about|mostly|essentially|approximately|~');

interface Matches {
  spans: Span[];
  /** For each token, how many of the spans start before it. */
  started: Uint32Array;
  covered: Uint8Array;
}

/** Marks the tokens between a pair of double quotes. */
function findQuoted(tokens: Token[]): Uint8Array {
  const quoted = new Uint8Array(tokens.length);
  let open = -1;
  tokens.forEach(({ text }, at) => {
    if (open >= 0 && (text === '"' || text === '”')) {
      quoted.fill(1, open + 1, at);
      open = -1;
    } else if (text === '"' || text === '“') open = at;
    else if (text === '\n') open = -1;
  });
  return quoted;
}

/** A text read as tokens, clauses and sentences. Each question about it costs one pass, then constant time. */
export class Prose {
  readonly tokens: Token[];
  readonly whole: Span;
  private readonly clauses: Span[];
  private readonly sentences: Span[];
  private readonly matches = new Map<Phrases, Matches>();
  private readonly quoted: Uint8Array;
  private unasserted: Uint8Array | undefined;

  constructor(readonly source: string) {
    this.tokens = tokenize(source);
    this.whole = { from: 0, to: this.tokens.length };
    this.quoted = findQuoted(this.tokens);
    this.sentences = this.parted((at) => this.endsSentence(at));
    this.clauses = this.parted((at) => this.endsSentence(at) || this.endsClause(at));
  }

  /** The token's text, or nothing outside the text. */
  word = (at: number): string => this.tokens[at]?.text ?? '';
  clause = (at: number): Span => this.clauses[at] ?? this.whole;
  sentence = (at: number): Span => this.sentences[at] ?? this.whole;
  isQuestion = (at: number): boolean => /^[?？]$/.test(this.word(this.sentence(at).to - 1));

  /** The span as it was written. */
  quote({ from, to }: Span): string {
    return this.source.slice(this.tokens[from]?.start, this.tokens[Math.min(to, this.whole.to) - 1]?.end);
  }

  find = (table: Phrases): Span[] => this.matched(table).spans;
  starts = (table: Phrases, at: number): boolean => table.lengthAt(this.tokens, at) > 0;
  /** Whether the token is part of one of the table's wordings. */
  within = (table: Phrases, at: number): boolean => this.matched(table).covered[at] === 1;

  /** Whether one of the table's wordings starts inside the span. */
  has(table: Phrases, { from, to }: Span = this.whole): boolean {
    const { started } = this.matched(table);
    return (started[Math.min(to, this.whole.to)] ?? 0) > (started[Math.max(from, 0)] ?? 0);
  }

  /** The tokens within `reach` of one, as far as `bounds` go. */
  around(at: number, reach: number, bounds = this.sentence(at)): Span {
    return { from: Math.max(bounds.from, at - reach), to: Math.min(bounds.to, at + reach + 1) };
  }

  /** A word is asserted unless it is negated, asked, quoted or softened. */
  asserts(at: number): boolean {
    return !(this.unasserted ??= this.findUnasserted())[at] && !this.starts(SOFTENER, at - 1);
  }

  /** Where the table's wordings are asserted, other than as part of an idiom. */
  asserted(table: Phrases, idioms?: Phrases): Span[] {
    return this.find(table).filter(({ from }) => this.asserts(from) && !(idioms && this.within(idioms, from)));
  }

  negates(at: number): boolean {
    return (this.starts(NEGATOR, at) || this.word(at).endsWith("n't")) && !this.starts(NO_NEGATOR, at);
  }

  private matched(table: Phrases): Matches {
    let found = this.matches.get(table);
    if (found) return found;
    const size = this.tokens.length;
    found = { spans: [], started: new Uint32Array(size + 1), covered: new Uint8Array(size) };
    for (let from = 0; from < size; from++) {
      const to = from + table.lengthAt(this.tokens, from);
      if (to > from) {
        found.spans.push({ from, to });
        found.covered.fill(1, from, to);
      }
      found.started[from + 1] = found.spans.length;
    }
    this.matches.set(table, found);
    return found;
  }

  /** For each token, the stretch it belongs to. A token that ends a stretch is its last. */
  private parted(ends: (at: number) => boolean): Span[] {
    let stretch = { from: 0, to: 0 };
    return this.tokens.map((_, at) => {
      const own = stretch;
      own.to = at + 1;
      if (ends(at)) stretch = { from: at + 1, to: at + 1 };
      return own;
    });
  }

  private endsSentence(at: number): boolean {
    // A quotation stays in one sentence, which its closing mark may end.
    if (this.quoted[at]) return false;
    const stop = this.quoted[at - 1] ? at - 1 : at;
    return SENTENCE_ENDS.includes(this.word(stop)) && !this.starts(ABBREVIATION, stop - 1);
  }

  private endsClause(at: number): boolean {
    const token = this.tokens[at];
    if (token?.kind === 'word') return this.starts(CONJUNCTION, at) && !this.within(NO_CONJUNCTION, at);
    if (token?.kind !== 'mark') return false;
    const dash = /^(-+|–)$/.test(token.text) && !token.glued && !this.tokens[at + 1]?.glued;
    return dash || CLAUSE_ENDS.includes(token.text);
  }

  private findUnasserted(): Uint8Array {
    const unasserted = this.quoted.slice();
    let negated = false;
    let absentThing = false;
    this.tokens.forEach((_, at) => {
      if (this.clause(at).from === at) negated = absentThing = false;
      // "Without dropout the gap is significant" denies only the dropout.
      if (this.starts(MAIN_CLAUSE, at) && !this.within(ABSENT_THING, at - 1)) absentThing = false;
      if (negated || absentThing || this.isQuestion(at)) unasserted[at] = 1;
      if (this.negates(at)) {
        if (this.within(ABSENT_THING, at) && !this.word(at + 1).endsWith('ing')) absentThing = true;
        else negated = true;
      }
    });
    return unasserted;
  }
}
