import { pairsOf, pValuesOf } from '../evidence/accounting.js';
import { MOST_BOUND } from '../evidence/binding.js';
import { candidatesOf, candidatesOfPair, measured } from '../evidence/candidates.js';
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

/** Every number that the investigation can account for. */
export class Sources {
  readonly isMeasured: IsMeasured;
  checked = 0;
  private readonly quantities = new Map<Citable, Quantity[]>();
  private readonly all: Quantity[];
  private readonly singles: Pool;
  private readonly extremePs: number[];
  private everyPair: Pool | undefined;

  constructor({ moves, constants = [] }: Investigation) {
    const standing = moves.filter(({ lifecycle }) => lifecycle !== 'withdrawn');
    for (const move of standing) if (move.values) this.quantities.set(move, quantitiesOf(move.values, move.name));
    this.all = [...this.quantities.values()].flat();
    this.isMeasured = measuredIn(this.all);
    const ps = this.all.flatMap(({ p }) => p ?? []).sort((a, b) => a - b);
    this.extremePs = [...ps.slice(0, 1), ...ps.slice(-1)];
    const said = new Set([...constants, ...standing.flatMap(numbersSaid)]);
    this.singles = new Pool([
      ...this.all.flatMap((each) => candidatesOf(each)),
      ...[...said].flatMap((each) => measured(each, { from: [], is: 'derived' })),
    ]);
  }

  unsourced(text: Statement, citations: Citation[]): Said[] {
    const figures = text.amounts.filter((figure) => isChecked(text, figure));
    this.checked += figures.length;
    const near = new Set(citations.flatMap(({ move }) => this.quantities.get(move)?.slice(0, MOST_BOUND) ?? []));
    let open = figures.filter((figure) => {
      const [found] = lookUp(text, this.singles, figure);
      for (const quantity of found?.from ?? []) near.add(quantity);
      return !found && !CONVENTIONS.includes(figure.value);
    });
    if (open.length) {
      const pairs = poolOfPairs(pairsOf([...near]));
      const holds = isPThreshold(text, [...this.extremePs, ...pValuesOf([...near])]);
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

  /** Uncited, a difference may be of any two like values, but only in a record too small for chance to supply it. */
  private likePairs(): Pool {
    const alike = ([a, b]: [Quantity, Quantity]) => a.key === b.key || a.attempt === b.attempt;
    return poolOfPairs(this.all.length > MOST_BOUND ? [] : pairsOf(this.all).filter(alike));
  }
}

const poolOfPairs = (pairs: [Quantity, Quantity][]): Pool =>
  new Pool(pairs.flatMap(([a, b]) => candidatesOfPair(a, b)));
