import Papa from 'papaparse';
import { firstLine } from '../../format/text.js';
import { type Fact, numberOf, STEP_FIELDS } from '../../reasoning/facts/fact.js';

const DELIMITERS = [',', ';', '\t', '|'];
const MISSING = /^(?:|na|n\/a|#n\/a|none|null|[-–—])$/i;
const CLOCK_COLUMNS = /^(?:_?timestamp|wall[ _]time|date)$/i;
const NAME_COLUMNS = /^(?:metric|name|key|tag)$/i;

const UNIT = /^(?:|[-–%]|\[.*\]|\(.*\)|[mµun]?s|min|h|[kKMGT]i?B|units?|count)$/;

interface Row {
  line: number;
  cells: string[];
}

function rowsOf(text: string, delimiter: string, preview = 0): Row[] {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', preview })
    .data.map((cells, index) => ({ line: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean) && !cells[0]?.startsWith('#'));
}

/** A spreadsheet shows 0.61 as `61%`, and may use the typographic minus. */
function cellNumber(cell: string, decimalComma: boolean): number | undefined {
  const plain = (decimalComma ? cell.replace(',', '.') : cell).replace('−', '-');
  return numberOf(plain.endsWith('%') ? `${plain.slice(0, -1).trim()}e-2` : plain);
}

const isUnits = ({ cells }: Row): boolean => cells.every((cell) => UNIT.test(cell));

const hasNumber = ({ cells }: Row): boolean => cells.some((cell) => cellNumber(cell, true) !== undefined);

/** The header is the widest row of words that stands right above numbers. What is above it is a title. */
function findHeader(text: string): { delimiter: string; header: Row } | undefined {
  let best: { delimiter: string; header: Row; width: number } | undefined;
  for (const delimiter of DELIMITERS) {
    const rows = rowsOf(text, delimiter, 200).filter((row, index) => index === 0 || !isUnits(row));
    for (const [index, header] of rows.entries()) {
      const below = rows[index + 1];
      if (!below || hasNumber(header) || !hasNumber(below)) continue;
      const width = Math.min(header.cells.filter(Boolean).length, below.cells.length);
      if (width > (best?.width ?? 0)) best = { delimiter, header, width };
    }
  }
  return best;
}

/** `1,234` is a fraction only where another cell, such as `0,5`, shows that commas mark decimals. */
const usesDecimalComma = (rows: Row[]): boolean =>
  rows.some(({ cells }) =>
    cells.some(
      (cell) => cell.includes(',') && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell) && cellNumber(cell, true) !== undefined,
    ),
  );

/** One column as numbers. A column of words is a label; one that mixes words and numbers cannot be trusted. */
function readColumn(rows: Row[], column: number, decimalComma: boolean): (number | undefined)[] | Row {
  let odd: Row | undefined;
  const numbers = rows.map((row) => {
    const cell = row.cells[column] ?? '';
    const grouped = decimalComma && /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(cell);
    const number = grouped ? undefined : cellNumber(cell, decimalComma);
    if (number === undefined && !MISSING.test(cell)) odd ??= row;
    return number;
  });
  const meantAsNumber = /^[+-]?\p{Sc}?\d[\d.,'\s]*\p{Sc}?$/u.test(odd?.cells[column] ?? '');
  return odd && (meantAsNumber || numbers.some((number) => number !== undefined)) ? odd : numbers;
}

function bodyOf(text: string, delimiter: string, header: Row, problem: (what: string) => void): Row[] {
  const width = header.cells.findLastIndex(Boolean) + 1;
  // A logger that resumes writes its header again.
  const repeatsHeader = ({ cells }: Row) => cells.every((cell, column) => cell === header.cells[column]);
  const rows = rowsOf(text, delimiter).filter((row) => row.line > header.line && !repeatsHeader(row) && !isUnits(row));
  const [before, last] = [rows.at(-2), rows.at(-1)];
  if (before && last && !text.endsWith('\n') && last.cells.length < Math.min(width, before.cells.length)) {
    problem(`line ${last.line} is cut short, and was skipped`);
    rows.pop();
  }
  const wide = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= width);
  if (wide) throw new Error(`line ${wide.line} has more cells than the header on line ${header.line}`);
  return rows;
}

/** Each cell of a CSV or TSV file as a fact named for its column, row by row. */
export function tableFacts(saved: string, problem: (what: string) => void): Fact[] {
  const text = saved.replace(/\r\n?/g, '\n');
  const { delimiter, header } = findHeader(text) ?? {};
  if (!delimiter || !header) throw new Error('it has no row of names with numbers below it');
  const rows = bodyOf(text, delimiter, header, problem);
  const decimalComma = usesDecimalComma(rows);
  const names = header.cells;
  const columns = new Map<string, (number | undefined)[]>();
  for (const [column, name] of names.entries()) {
    if (name === '' || CLOCK_COLUMNS.test(name)) continue;
    if (columns.has(name)) throw new Error(`line ${header.line} names two columns "${name}"`);
    const read = readColumn(rows, column, decimalComma);
    if (Array.isArray(read)) columns.set(name, read);
    else {
      const where = `line ${read.line}: "${firstLine(read.cells[column] ?? '', 24)}" under "${name}"`;
      // Such a row is a total or a remark, and its other cells are no measurements either.
      if (column === 0) throw new Error(`${where} is not a plain number`);
      problem(`${where} is not a plain number, so that column was left out`);
    }
  }
  const called = (word: string) => [...columns.keys()].find((name) => name.toLowerCase() === word);
  const steps = columns.get(STEP_FIELDS.map(called).find(Boolean) ?? '');
  const measured = [...columns].filter(([name]) => !STEP_FIELDS.includes(name.toLowerCase()));
  const nameColumn = called('value') === undefined ? -1 : names.findIndex((name) => NAME_COLUMNS.test(name));
  return rows.flatMap(({ cells }, index) =>
    measured.flatMap(([name, numbers]) => {
      const label = cells[nameColumn];
      const fact = !label ? name : name.toLowerCase() === 'value' ? label : `${label}.${name}`;
      return numbers[index] === undefined ? [] : { fact, value: numbers[index], step: steps?.[index] };
    }),
  );
}
