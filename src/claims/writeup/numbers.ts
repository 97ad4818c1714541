import { pairsOf, pValuesOf } from '../evidence/accounting.js';
import { MOST_BOUND } from '../evidence/binding.js';
import { Candidates } from '../evidence/candidates.js';
import { lookUp } from '../evidence/look-up.js';
import { Pool } from '../evidence/pool.js';
import { measuredIn, quantitiesOf, type Quantity } from '../evidence/quantities.js';
import { CONVENTIONS, isPThreshold } from '../evidence/wording.js';
import { readFigures, sizeOf, type Figure } from '../reading/figures.js';
import { numbersIn } from '../reading/numerals.js';
import type { IsMeasured } from '../reading/names.js';
import { Prose } from '../reading/prose.js';
import type { Statement } from '../reading/statement.js';
import { CHANGE } from '../vocabulary.js';
import type { Citable, Investigation } from './record.js';
import type { Citation, Said } from './wording.js';

/** Small counts, years and identifiers are everywhere in prose. */
function isChecked(text: Statement, { from, value, step, percent, unit, scales }: Figure): boolean {
  if (step < 1 || percent || unit || scales.length) return true;
  return value > 12 && (text.word(from).includes(',') || !((value >= 1000 && value <= 2100) || value >= 1e6));
}

function numbersSaid({ kind, text, scope = '', skippedChecks }: Citable): number[] {
  const stated = kind === 'finding' && !skippedChecks ? readFigures(new Prose(text)) : [];
  // A finding's 31% is also the paper's 0.31.
  return [
    ...numbersIn(scope),
    ...stated.flatMap((figure) => (figure.percent ? [figure.value, figure.value / 100] : sizeOf(figure))),
  ];
}

const stands = ({ lifecycle }: Citable): boolean => lifecycle !== 'withdrawn';

/** Every number that the investigation can account for. The whole of it is read only if a sentence needs that. */
export class Sources {
  checked = 0;
  private readonly quantities = new Map<Citable, Quantity[]>();
  private everyQuantity: Quantity[] | undefined;
  private measured: IsMeasured | undefined;
  private singles: Pool | undefined;
  private extremePs: number[] | undefined;
  private everyPair: Pool | undefined;

  constructor(private readonly investigation: Investigation) {}

  readonly isMeasured: IsMeasured = (word, exactly) => (this.measured ??= measuredIn(this.all))(word, exactly);

  unsourced(text: Statement, citations: Citation[]): Said[] {
    const figures = text.amounts.filter((figure) => isChecked(text, figure));
    this.checked += figures.length;
    const cited = [...new Set(citations.map(({ move }) => move))].filter(stands);
    const isConvention = ({ value }: Figure) => CONVENTIONS.includes(value);
    if (figures.every(isConvention)) return [];
    const own = this.singles ?? this.poolOf(cited);
    if (figures.every((figure) => isConvention(figure) || lookUp(text, own, figure).length)) return [];
    const singles = (this.singles ??= this.poolOf(this.standing));
    const near = new Set(cited.flatMap((move) => this.quantitiesOf(move).slice(0, MOST_BOUND)));
    let open = figures.filter((figure) => {
      const [found] = lookUp(text, singles, figure);
      for (const quantity of found?.from ?? []) near.add(quantity);
      return !found && !isConvention(figure);
    });
    if (open.length) {
      const pairs = poolOfPairs(pairsOf([...near]));
      const holds = isPThreshold(text, [...(this.extremePs ??= extremePsOf(this.all)), ...pValuesOf([...near])]);
      const elsewhere = (figure: Figure) =>
        text.has(CHANGE) && lookUp(text, (this.everyPair ??= this.likePairs()), figure).length;
      open = open.filter((figure) => !lookUp(text, pairs, figure).length && !holds(figure) && !elsewhere(figure));
    }
    return open.map((figure) => ({
      level: 'warning',
      code: 'REPORT_UNSOURCED_NUMBER',
      at: figure.from,
      message: `${text.quote(figure).slice(0, 40)} is in no trial and no finding, and follows from none`,
    }));
  }

  private get standing(): Citable[] {
    return this.investigation.ofKind('attempt', 'finding').filter(stands);
  }

  private get all(): Quantity[] {
    return (this.everyQuantity ??= this.standing.flatMap((move) => this.quantitiesOf(move)));
  }

  private quantitiesOf(move: Citable): Quantity[] {
    const values = this.quantities.has(move) ? undefined : move.values;
    if (values?.length) this.quantities.set(move, quantitiesOf(values, move.name));
    return this.quantities.get(move) ?? [];
  }

  private poolOf(moves: Citable[]): Pool {
    const candidates = new Candidates();
    for (const move of moves) for (const each of this.quantitiesOf(move)) candidates.allOf(each);
    for (const each of new Set([...(this.investigation.constants ?? []), ...moves.flatMap(numbersSaid)]))
      candidates.given(each);
    return new Pool(candidates.list);
  }

  /** Uncited, a difference may be of any two like values, but only in a record too small for chance to supply it. */
  private likePairs(): Pool {
    const alike = ([a, b]: [Quantity, Quantity]) => a.key === b.key || a.attempt === b.attempt;
    return poolOfPairs(this.all.length > MOST_BOUND ? [] : pairsOf(this.all).filter(alike));
  }
}

function extremePsOf(all: Quantity[]): number[] {
  const ps = all.flatMap(({ p }) => p ?? []).sort((a, b) => a - b);
  return [...ps.slice(0, 1), ...ps.slice(-1)];
}

function poolOfPairs(pairs: [Quantity, Quantity][]): Pool {
  const candidates = new Candidates();
  for (const [a, b] of pairs) candidates.ofPair(a, b);
  return new Pool(candidates.list);
}
