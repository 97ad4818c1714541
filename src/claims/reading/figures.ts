import { readDuration } from './durations.js';
import { continuesName, endsName, findLabels, isDate, isShape, type IsMeasured } from './names.js';
import { readNumeral, type Numeral } from './numerals.js';
import { phrases, type Span } from './phrases.js';
import type { Prose } from './prose.js';
import { isPercent, unitNamed, type Unit } from './units.js';

/** A number in a text. Its span takes in its unit. */
export interface Figure extends Numeral, Span {
  /** What `k`, `B` or "million" multiplies it by. */
  scales: number[];
  unit: Unit | undefined;
  percent: boolean;
  /** An `amount` must be accounted for. A `mention` counts something and need not be; a `name` counts nothing. */
  role: 'amount' | 'mention' | 'name';
}

const SCALES = new Map(
  Object.entries({
    hundred: [100],
    k: [1e3, 2 ** 10],
    thousand: [1e3],
    m: [1e6],
    million: [1e6],
    b: [1e9],
    bn: [1e9],
    g: [1e9],
    billion: [1e9],
    t: [1e12],
    trillion: [1e12],
  }),
);
/** Units that are never converted, but do make their number an amount. */
const OTHER_UNIT =
  /^(x|×|times|fold|pp|pts?|points?|bps|[kmg]?hz|[km]?wh?|[km]?j|fps|qps|rps|tps|[kmg]bps|db|[kcmnµ]m|[km]g|px|tok|[gt]flops?|σ|°)$/;
const SIZED_THING = phrases(`
  model|models|checkpoint|checkpoints|variant|version|one|base|instruct|teacher|student|baseline|llm|network|run,
  context|window|vocabulary|vocab|gpu|card|display|screen|video, parameter|param model|models, - parameter|param`);
/** A decade, a network, a resolution, a percentile and a status in the plural are written like amounts. */
const NAMED_AMOUNT =
  /^(?:the (?:19|20)\d0s|\S+ [345]G|(?:in|at) [48]K|(?:top|bottom) [\d.]+|(?:return|throw|answer|HTTP)\w* [45][0-2]\ds)$/;
const DEVICE = /^(?:[A-Z]\d{1,3}s?|RTX|GPUs?)$/;
const FOLDS = phrases('- fold cross-validation|cross|cv|validation|split');
const KNOWN_THINGS = phrases('the|these|those|its|our|their|both|first|last|other');
const FRACTION = phrases('thirds|quarters|fifths|tenths|orders|ways|reasons|things|sides');

interface Tail {
  to: number;
  scales: number[];
  unit: Unit | undefined;
  /** Whether what follows the digits shows them to be an amount, part of a name, or neither. */
  shows: 'amount' | 'name' | undefined;
}

function readTail(prose: Prose, at: number): Tail {
  const suffix = prose.tokens[at]?.suffix.toLowerCase() ?? '';
  const hyphened =
    !suffix && prose.word(at + 1) === '-' && prose.tokens[at + 1]?.glued && !readNumeral(prose.tokens[at + 2]);
  let next = at + (hyphened ? 2 : 1);
  const spaced = prose.word(next);
  const scales = SCALES.get(
    suffix || (spaced.length > 1 || /[KMB]/.test(prose.quote({ from: next, to: next + 1 })) ? spaced : ''),
  );
  if (scales && !suffix) next++;
  const word = suffix && !scales ? suffix : prose.word(next);
  const points = word === 'percentage' && prose.word(next + 1).startsWith('point');
  const perCent = word === 'per' && prose.word(next + 1) === 'cent';
  const unit = points ? undefined : unitNamed(perCent ? '%' : word);
  const measured = points || unit || OTHER_UNIT.test(word) || unitNamed(word.split('/')[0]);
  if (measured && word !== suffix) next += points || perCent ? 2 : 1;
  const isAmount = (measured || scales) && !prose.starts(FOLDS, at + 1);
  const shows = isAmount ? 'amount' : suffix || hyphened ? 'name' : undefined;
  return { to: isAmount ? next : at + 1, scales: scales ?? [], unit, shows };
}

/**
 * Every number of the text, in order. `isMeasured` says whether a word names something that was measured, which
 * tells `BLEURT 61` from `Windows 11`.
 */
export function readFigures(prose: Prose, isMeasured: IsMeasured = () => false): Figure[] {
  const labels = findLabels(prose, (at) => readTail(prose, at).shows === 'amount', isMeasured);
  const roleOf = (at: number, { value, step }: Numeral, { shows, scales, to, unit }: Tail): Figure['role'] => {
    if (prose.tokens[at]?.kind === 'word') {
      const refers = prose.starts(KNOWN_THINGS, at - 1) || prose.starts(FRACTION, at + 1);
      return value < 2 || (refers && !shows) ? 'mention' : 'amount';
    }
    if (isShape(prose, at)) return 'name';
    if (shows === 'amount') {
      const written = prose.quote({ from: at - 1, to: at + 1 });
      if (
        NAMED_AMOUNT.test(written) ||
        (unit?.dimension === 'size' &&
          (/^[A-Z]\d+ /.test(written) || DEVICE.test(prose.quote({ from: to, to: to + 1 }))))
      )
        return 'name';
      // "The 7B model" is what the model is called, unless its size is what was measured.
      const sized =
        (scales.length > 0 || unit?.dimension === 'size') && !isMeasured('params') && !isMeasured('parameters');
      return sized && ((step >= 1 && prose.starts(SIZED_THING, to)) || followsName(prose, at, isMeasured))
        ? 'name'
        : 'amount';
    }
    if (shows === 'name' || labels.has(at) || [endsName, continuesName].some((is) => is(prose, at, isMeasured)))
      return 'name';
    return isDate(prose, at) ? 'mention' : 'amount';
  };
  const figures: Figure[] = [];
  let read = 0;
  prose.tokens.forEach((token, from) => {
    const numeral = readNumeral(token);
    if (!numeral || from < read) return;
    const duration = token.kind === 'number' && readDuration(prose, from);
    if (duration) {
      const { value, step, unit, to } = duration;
      read = to;
      figures.push({ value, step, from, to, scales: [], unit, percent: false, role: 'amount' });
      return;
    }
    const tail = readTail(prose, from);
    const { to, scales, unit } = tail;
    // Spelled out: spreading the numeral makes every later use of a figure several times slower.
    figures.push({
      value: numeral.value,
      step: numeral.step,
      from,
      to,
      scales,
      unit,
      percent: isPercent(unit),
      role: roleOf(from, numeral, tail),
    });
  });
  return figures.map((figure, index) => withUnitOfRange(prose, figure, figures[index + 1]));
}

/** `Llama 3 8B`, `Mistral 7B`. */
const followsName = (prose: Prose, at: number, isMeasured: IsMeasured): boolean =>
  /^[bm]$/i.test(prose.tokens[at]?.suffix ?? '') &&
  (endsName(prose, at, isMeasured) || (prose.tokens[at - 1]?.kind === 'number' && endsName(prose, at - 1, isMeasured)));

/** In "1.2 to 1.5 s" and "45 ± 3 ms" the unit is said once. */
function withUnitOfRange(prose: Prose, figure: Figure, next: Figure | undefined): Figure {
  const joined = next?.from === figure.from + 2 && /^(to|-|–|±)$/.test(prose.word(figure.to));
  return joined && !next.percent ? { ...figure, unit: next.unit, scales: next.scales } : figure;
}

/** The number it stands for: 48,000 for `48k`. */
export const sizeOf = ({ value, scales }: Figure): number => value * (scales[0] ?? 1);
