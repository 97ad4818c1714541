import { closeSync, fstatSync, openSync, readSync, readvSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { Investigation } from '../reasoning/investigation.js';
import type { Texts } from '../reasoning/store/texts.js';
import { BUILD } from './build.js';
import { ifPossible, replaceFile } from './files.js';

// The file holds the integer columns, the pages of text, a JSON index, and the index's size and checksum.

interface Index {
  build: string;
  id: string;
  tip: string;
  seed: number;
  rows: number[];
  columnSum: number;
  /** For each list of texts, the start, size and checksum of each page in turn. */
  pages: number[][];
}

const FOOTER = 8;
/** Room for the events that follow, so that taking them in copies no column. */
const SPARE_ROWS = 1024;

const textsOf = ({ store }: Investigation): Texts[] => store.tables.flatMap((table) => table.texts);

const columnsOf = ({ store }: Investigation): Int32Array[] =>
  store.tables.flatMap(({ columns, length }) =>
    length > 0 ? columns.map(({ data }) => data.subarray(0, length)) : [],
  );

const sumOf = (columns: Int32Array[]): number => columns.reduce((sum, column) => crc32(column, sum), 0);

function bytesAt(descriptor: number, start: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, size, start));
}

function readIndex(descriptor: number): Index | undefined {
  const end = fstatSync(descriptor).size - FOOTER;
  const footer = bytesAt(descriptor, end, FOOTER);
  const size = footer.readUInt32LE(0);
  const bytes = size < end + 1 && bytesAt(descriptor, end - size, size);
  const index = bytes && crc32(bytes) === footer.readUInt32LE(4) && (JSON.parse(bytes.toString()) as Index);
  return index && index.build === BUILD ? index : undefined;
}

/** An investigation as it was at one tip. Its integers are read at once, and its text a page at a time. */
export class Snapshot {
  private whole: Texts[] | undefined;

  private constructor(
    private descriptor: number | undefined,
    private readonly index: Index,
    private readonly rebuild: (tip: string) => Investigation,
  ) {}

  /** `rebuild` replays the journal, should a page turn out to be damaged. */
  static open(path: string, rebuild: (tip: string) => Investigation): Snapshot | undefined {
    const descriptor = ifPossible(() => openSync(path, 'r'));
    if (descriptor === undefined) return undefined;
    const index = ifPossible(() => readIndex(descriptor));
    if (index) return new Snapshot(descriptor, index, rebuild);
    closeSync(descriptor);
    return undefined;
  }

  get id(): string {
    return this.index.id;
  }

  get tip(): string {
    return this.index.tip;
  }

  get damaged(): boolean {
    return this.whole !== undefined;
  }

  /** Nothing if the integers are damaged. */
  load(): Investigation | undefined {
    const tree = new Investigation();
    tree.store.seed = this.index.seed;
    tree.store.tables.forEach((table, at) => {
      table.length = this.index.rows[at]!;
      for (const column of table.length > 0 ? table.columns : [])
        column.data = new Int32Array(table.length + SPARE_ROWS);
    });
    const columns = columnsOf(tree);
    readvSync(this.descriptor!, columns, 0);
    if (sumOf(columns) !== this.index.columnSum) return undefined;
    let list = 0;
    for (const table of tree.store.tables) {
      for (const texts of table.texts) texts.backBy(table.length, this.pagesOf(list++));
    }
    return tree;
  }

  /** Gives the new snapshot's id. */
  static write(path: string, tree: Investigation, tip: string): string {
    const id = Math.random().toString(36).slice(2);
    replaceFile(path, (descriptor) => {
      let written = 0;
      const write = (bytes: NodeJS.ArrayBufferView) => {
        writeFileSync(descriptor, bytes);
        return (written += bytes.byteLength) - bytes.byteLength;
      };
      const columns = columnsOf(tree);
      columns.forEach(write);
      const pages = textsOf(tree).map((texts) =>
        Array.from({ length: texts.pageCount }, (_, page) => {
          const bytes = texts.bytesOf(page);
          return [write(bytes), bytes.length, crc32(bytes)];
        }).flat(),
      );
      const rows = tree.store.tables.map((table) => table.length);
      const index: Index = { build: BUILD, id, tip, seed: tree.store.seed, rows, columnSum: sumOf(columns), pages };
      const bytes = Buffer.from(JSON.stringify(index));
      const footer = Buffer.alloc(FOOTER);
      footer.writeUInt32LE(bytes.length, 0);
      footer.writeUInt32LE(crc32(bytes), 4);
      write(Buffer.concat([bytes, footer]));
    });
    return id;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private storedPage(list: number, page: number): Buffer | undefined {
    const [start, size, sum] = this.index.pages[list]!.slice(page * 3, page * 3 + 3);
    const bytes = ifPossible(() => bytesAt(this.descriptor!, start!, size!));
    return bytes && bytes.length === size && crc32(bytes) === sum ? bytes : undefined;
  }

  // A replay lays its text out the same way every time, so its page can stand in for a damaged one.
  private pagesOf(list: number): (page: number) => Uint8Array {
    return (page) =>
      this.storedPage(list, page) ?? (this.whole ??= textsOf(this.rebuild(this.tip)))[list]!.bytesOf(page);
  }
}
