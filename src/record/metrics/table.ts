import Papa from 'papaparse';
import { firstLine } from '../../format/text.js';
import { type Fact, numberOf, STEP_FIELDS } from '../../reasoning/facts/fact.js';
import { gapIn, isMissing, MOST_CELLS, tooManyCells } from './cells.js';

const DELIMITERS = [',', ';', '\t', '|'];
const CLOCK_COLUMNS = /^(?:_?timestamp|wall[ _]time|date)$/i;
const NAME_COLUMNS = /^(?:metric|name|key|tag)$/i;

const UNIT = /^(?:|[-–%]|\[.*\]|\(.*\)|[mµun]?s|min|h|[kKMGT]i?B|units?|count)$/;

interface Row {
  line: number;
  cells: string[];
}

interface Table {
  text: string;
  delimiter: string;
  header: Row;
}

/** A row at a time, since all the cells of a long table as strings would take fifty times its size. */
function forEachRow(text: string, delimiter: string, visit: (row: Row) => void, preview = 0): void {
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    step({ data }) {
      line++;
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean) && !cells[0]?.startsWith('#')) visit({ line, cells });
    },
  });
}

/** A spreadsheet shows 0.61 as `61%`, and may use the typographic minus. */
function cellNumber(cell: string, decimalComma: boolean): number | undefined {
  const plain = (decimalComma ? cell.replace(',', '.') : cell).replace('−', '-');
  return numberOf(plain.endsWith('%') ? `${plain.slice(0, -1).trim()}e-2` : plain);
}

const isUnits = ({ cells }: Row): boolean => cells.every((cell) => UNIT.test(cell));

const hasNumber = ({ cells }: Row): boolean => cells.some((cell) => cellNumber(cell, true) !== undefined);

/** The header is the widest row of words that stands right above numbers. What is above it is a title. */
function findHeader(text: string): Table {
  let best: (Table & { width: number }) | undefined;
  for (const delimiter of DELIMITERS) {
    const rows: Row[] = [];
    forEachRow(text, delimiter, (row) => (rows.length === 0 || !isUnits(row)) && rows.push(row), 200);
    for (const [index, header] of rows.entries()) {
      const below = rows[index + 1];
      if (!below || hasNumber(header) || !hasNumber(below)) continue;
      const width = Math.min(header.cells.filter(Boolean).length, below.cells.length);
      if (width > (best?.width ?? 0)) best = { text, delimiter, header, width };
    }
  }
  if (!best) throw new Error('it has no row of names with numbers below it');
  return best;
}

/** Visits the rows below the header, and gives the last one instead if its writer stopped in the middle of it. */
function forEachRecord({ text, delimiter, header }: Table, visit: (row: Row) => void): Row | undefined {
  const width = header.cells.findLastIndex(Boolean) + 1;
  // A logger that resumes writes its header again.
  const repeatsHeader = ({ cells }: Row) => cells.every((cell, column) => cell === header.cells[column]);
  let before: Row | undefined;
  let last: Row | undefined;
  forEachRow(text, delimiter, (row) => {
    if (row.line <= header.line || repeatsHeader(row) || isUnits(row)) return;
    if (row.cells.findLastIndex(Boolean) >= width) {
      throw new Error(`line ${row.line} has more cells than the header on line ${header.line}`);
    }
    if (last) visit(last);
    [before, last] = [last, row];
  });
  if (before && last && !text.endsWith('\n') && last.cells.length < Math.min(width, before.cells.length)) return last;
  return last && void visit(last);
}

/** `1,234` is a fraction only where another cell, such as `0,5`, shows that commas mark decimals. */
function usesDecimalComma(table: Table): boolean {
  if (!table.text.includes(table.delimiter === ',' ? '"' : ',')) return false;
  const shows = (cell: string) =>
    cell.includes(',') && !/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell) && cellNumber(cell, true) !== undefined;
  let shown = false;
  forEachRecord(table, ({ cells }) => (shown ||= cells.some(shows)));
  return shown;
}

interface Column {
  name: string;
  at: number;
  numbers: (number | undefined)[];
  /** Its first cell that is neither a number nor missing. */
  odd?: { line: number; cell: string };
}

function readCell(column: Column, { line, cells }: Row, decimalComma: boolean): void {
  const cell = cells[column.at] ?? '';
  const grouped = decimalComma && /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(cell);
  const number = grouped ? undefined : cellNumber(cell, decimalComma);
  if (number === undefined && !isMissing(cell)) column.odd ??= { line, cell };
  column.numbers.push(number);
}

/** A column of words is a label; one that mixes words and numbers cannot be trusted. */
function isTrusted({ name, at, numbers, odd }: Column, problem: (what: string) => void): boolean {
  if (!odd) return true;
  const meantAsNumber = /^[+-]?\p{Sc}?\d[\d.,'\s]*\p{Sc}?$/u.test(odd.cell);
  if (!meantAsNumber && numbers.every((number) => number === undefined)) return true;
  const what = `line ${odd.line}: "${firstLine(odd.cell, 24)}" under "${name}" is not a plain number`;
  // Such a row is a total or a remark, and its other cells are no measurements either.
  if (at === 0) throw new Error(what);
  problem(`${what}, so that column was left out`);
  return false;
}

function columnsOf({ line, cells }: Row): Column[] {
  const columns = new Map<string, Column>();
  for (const [at, name] of cells.entries()) {
    if (columns.has(name)) throw new Error(`line ${line} names two columns "${name}"`);
    if (name !== '' && !CLOCK_COLUMNS.test(name)) columns.set(name, { name, at, numbers: [] });
  }
  return [...columns.values()];
}

/** Each cell of a CSV or TSV file as a fact named for its column, row by row. The facts are made as they are asked for. */
export function tableFacts(saved: string, problem: (what: string) => void): Iterable<Fact> {
  const table = findHeader(saved.replace(/\r\n?/g, '\n'));
  const decimalComma = usesDecimalComma(table);
  const all = columnsOf(table.header);
  const called = (word: string, among: Column[]) => among.find(({ name }) => name.toLowerCase() === word);
  const labelAt = called('value', all) ? table.header.cells.findIndex((name) => NAME_COLUMNS.test(name)) : -1;
  const labels: (string | undefined)[] = [];
  const torn = forEachRecord(table, (row) => {
    if (labels.push(labelAt < 0 ? undefined : row.cells[labelAt]) * all.length > MOST_CELLS) throw tooManyCells();
    for (const column of all) readCell(column, row, decimalComma);
  });
  if (torn) problem(`line ${torn.line} is cut short, and was skipped`);
  const columns = all.filter((column) => isTrusted(column, problem));
  const steps = STEP_FIELDS.map((field) => called(field, columns)).find(Boolean)?.numbers;
  const measured = columns.filter(({ name }) => !STEP_FIELDS.includes(name.toLowerCase()));
  return {
    *[Symbol.iterator]() {
      for (const [row, label] of labels.entries()) {
        for (const { name, numbers, odd } of measured) {
          const fact = !label ? name : name.toLowerCase() === 'value' ? label : `${label}.${name}`;
          if (numbers[row] !== undefined) yield { fact, value: numbers[row], step: steps?.[row] };
          // Loggers leave most cells of a column empty, so only a gap before any number is told.
          else if (!odd && (label ? fact === label : row === 0)) yield gapIn(fact);
        }
      }
    },
  };
}
