import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { ifPossible } from '../format/possible.js';
import { Investigation } from '../reasoning/investigation.js';
import type { Store } from '../reasoning/store/store.js';
import type { Texts } from '../reasoning/store/texts.js';
import { BUILD } from './build.js';
import { replaceFile } from './files.js';

// The file holds the columns, the pages of text, a directory of pages for each list of texts, a JSON index, and the
// index's size and checksum.

type Part = [start: number, size: number, sum: number];

interface Index {
  build: string;
  id: string;
  tip: string;
  seed: number;
  rows: number[];
  columns: Part[];
  directories: Part[];
}

/** Replays the journal, with its keys hashed from that seed. */
export type Rebuild = (tip: string, seed: number) => Investigation;

const FOOTER = 8;

const textsOf = ({ tables }: Store): Texts[] => tables.flatMap((table) => table.texts);

export const lengthsOf = ({ tables }: Store): number[] => tables.map((table) => table.length);

/** Fills `into` with a part of the file, unless that is damaged. */
function readPart<T extends NodeJS.TypedArray>(descriptor: number, [start, size, sum]: Part, into: T): T | undefined {
  return ifPossible(() => readSync(descriptor, into, 0, size, start)) === size && crc32(into) === sum
    ? into
    : undefined;
}

function readIndex(descriptor: number): Index | undefined {
  const end = fstatSync(descriptor).size - FOOTER;
  const footer = new Uint32Array(2);
  readSync(descriptor, footer, 0, FOOTER, end);
  const [size, sum] = [footer[0]!, footer[1]!];
  const bytes = size <= end && readPart(descriptor, [end - size, size, sum], Buffer.allocUnsafe(size));
  const index = bytes && (JSON.parse(bytes.toString()) as Index);
  return index && index.build === BUILD ? index : undefined;
}

/**
 * An investigation as it was at one tip. Each column and each page of text is read when it is first needed. A replay lays
 * its tables out the same way every time, so it can stand in for a part that turns out to be damaged.
 */
export class Snapshot {
  private replayed: Store | undefined;
  private room = Buffer.alloc(0);

  private constructor(
    private descriptor: number | undefined,
    private readonly index: Index,
    private readonly rebuild: Rebuild,
  ) {}

  static open(path: string, rebuild: Rebuild): Snapshot | undefined {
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
    return this.replayed !== undefined;
  }

  load(): Investigation {
    const tree = new Investigation(this.index.seed);
    let list = 0;
    tree.store.tables.forEach((table, at) => {
      table.length = table.ready = this.index.rows[at]!;
      for (const column of table.columns) column.backBy(table.length, (cells) => this.fill(column.id, cells));
      for (const texts of table.texts) texts.backBy(table.length, this.pagesOf(list++));
    });
    return tree;
  }

  /** Gives the new snapshot's id. */
  static write(path: string, { store }: Investigation, tip: string): string {
    const id = Math.random().toString(36).slice(2);
    replaceFile(path, (descriptor) => {
      let written = 0;
      const write = (bytes: NodeJS.TypedArray): Part => {
        writeFileSync(descriptor, bytes);
        return [(written += bytes.byteLength) - bytes.byteLength, bytes.byteLength, crc32(bytes)];
      };
      const columns: Part[] = [];
      for (const table of store.tables) {
        for (const column of table.columns) columns[column.id] = write(column.data.subarray(0, table.length));
      }
      const directories = textsOf(store).map((texts) => {
        const pages = Array.from({ length: texts.pageCount }, (_, page) => write(texts.bytesOf(page)));
        return write(Float64Array.from(pages.flat()));
      });
      const index: Index = { build: BUILD, id, tip, seed: store.seed, rows: lengthsOf(store), columns, directories };
      const [, size, sum] = write(Buffer.from(JSON.stringify(index)));
      write(Uint32Array.of(size, sum));
    });
    return id;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private get replay(): Store {
    return (this.replayed ??= this.rebuild(this.tip, this.index.seed).store);
  }

  private fill(column: number, cells: Int32Array): void {
    if (readPart(this.descriptor!, this.index.columns[column]!, cells)) return;
    cells.set(this.replay.columns[column]!.data.subarray(0, cells.length));
  }

  /** One buffer serves for every page, since fresh memory costs more than reading into it. */
  private roomFor(size: number): Buffer {
    if (size > this.room.length) this.room = Buffer.allocUnsafe(2 * size);
    return this.room.subarray(0, size);
  }

  private pagesOf(list: number): (page: number) => Uint8Array {
    const listing = this.index.directories[list]!;
    let directory: Float64Array | undefined;
    return (page) => {
      directory ??= readPart(this.descriptor!, listing, new Float64Array(listing[1] / Float64Array.BYTES_PER_ELEMENT));
      const part = directory && ([...directory.subarray(page * 3, page * 3 + 3)] as Part);
      const bytes = part && readPart(this.descriptor!, part, this.roomFor(part[1]));
      return bytes ?? textsOf(this.replay)[list]!.bytesOf(page);
    };
  }
}
