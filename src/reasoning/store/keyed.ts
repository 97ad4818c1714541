import { NONE, Rows } from './store.js';

const mix = (hash: number, value: number): number => {
  const product = Math.imul(hash ^ value, 0x5bd1e995);
  return product ^ (product >>> 15);
};

/** Building the buckets costs about as much as this many scans. */
const MOST_SCANS = 24;

/** Rows that can be found by a hashed key. A command looks up only a few, so the first are found by scanning. */
export class Keyed extends Rows {
  readonly key = this.column();
  private buckets = new Int32Array(0);
  private next = new Int32Array(0);
  private indexed = 0;
  private scans = 0;

  /** How much of a text goes into its key. */
  protected readonly keyLength: number = Infinity;

  keyOfText(text: string): number {
    let hash = this.store.seed;
    for (let index = Math.min(text.length, this.keyLength) - 1; index >= 0; index--) {
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  keyOfNumbers(a: number, b: number, c: number): number {
    return mix(mix(mix(this.store.seed, a), b), c);
  }

  /** The newest row with the key. Keys can collide, so the caller checks the row and may ask for the one `before`. */
  newest(key: number): number {
    if (this.scans++ < MOST_SCANS) return this.scan(key, this.length);
    if (this.indexed < this.length) this.catchUp();
    return this.length === 0 ? NONE : this.matching(this.buckets[key & (this.buckets.length - 1)]! - 1, key);
  }

  before(row: number): number {
    const key = this.key.at(row);
    return row < this.indexed ? this.matching(this.next[row]! - 1, key) : this.scan(key, row);
  }

  override truncate(length: number): void {
    for (; this.indexed > length; this.indexed--) {
      const row = this.indexed - 1;
      this.buckets[this.key.at(row) & (this.buckets.length - 1)] = this.next[row]!;
    }
    super.truncate(length);
  }

  private scan(key: number, end: number): number {
    return end === 0 ? NONE : this.key.data.lastIndexOf(key, end - 1);
  }

  private matching(row: number, key: number): number {
    while (row !== NONE && this.key.at(row) !== key) row = this.next[row]! - 1;
    return row;
  }

  // Rows are held plus one, so that a fresh array is already empty.
  private catchUp(): void {
    if (this.length > this.buckets.length) {
      const size = 2 ** Math.ceil(Math.log2(this.length + 1024));
      this.buckets = new Int32Array(size);
      this.next = new Int32Array(size);
      this.indexed = 0;
    }
    const { buckets, next, length } = this;
    const keys = this.key.data;
    const mask = buckets.length - 1;
    for (let row = this.indexed; row < length; row++) {
      const bucket = keys[row]! & mask;
      next[row] = buckets[bucket]!;
      buckets[bucket] = row + 1;
    }
    this.indexed = length;
  }
}

/** Rows that each stand for one string. */
export class Dictionary extends Keyed {
  readonly word = this.text();

  find(word: string): number {
    let row = this.newest(this.keyOfText(word));
    while (row !== NONE && this.word.at(row) !== word) row = this.before(row);
    return row;
  }

  insert(word: string): number {
    const row = this.add();
    this.key.put(row, this.keyOfText(word));
    this.word.set(row, word);
    return row;
  }

  intern(word: string): number {
    const row = this.find(word);
    return row === NONE ? this.insert(word) : row;
  }
}
