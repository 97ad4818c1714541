const PAGE_BITS = 7;
const PAGE_SIZE = 1 << PAGE_BITS;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A list of strings in pages. A page is a JSON array, which a cache can hand over when it is first needed. */
export class Texts {
  length = 0;
  /** How many leading pages are still as the cache holds them. */
  private storedPages = 0;
  private pages: (string[] | Uint8Array | undefined)[] = [];
  private load: (page: number) => Uint8Array = () => encoder.encode('[]');

  /** Text that is `seldomRead` is put away as bytes as each page fills, or a large replay would fill the heap with it. */
  constructor(private readonly seldomRead: boolean) {}

  at(index: number): string {
    return this.page(index >> PAGE_BITS)[index & (PAGE_SIZE - 1)]!;
  }

  set(index: number, text: string): void {
    const page = index >> PAGE_BITS;
    const offset = index & (PAGE_SIZE - 1);
    if (index === this.length && offset === 0) {
      if (this.seldomRead && page > this.storedPages) this.pages[page - 1] = this.bytesOf(page - 1);
      this.pages[page] = [];
    }
    this.page(page)[offset] = text;
    this.length = Math.max(this.length, index + 1);
    this.storedPages = Math.min(this.storedPages, page);
  }

  truncate(length: number): void {
    if (length >= this.length) return;
    this.length = length;
    this.storedPages = Math.min(this.storedPages, length >> PAGE_BITS);
    if (length % PAGE_SIZE > 0) this.page(length >> PAGE_BITS).length = length % PAGE_SIZE;
  }

  get pageCount(): number {
    return Math.ceil(this.length / PAGE_SIZE);
  }

  bytesOf(page: number): Uint8Array {
    const held = (page < this.storedPages ? undefined : this.pages[page]) ?? this.load(page);
    return held instanceof Uint8Array ? held : encoder.encode(JSON.stringify(held));
  }

  /** From now on, its pages come from `load`. */
  backBy(length: number, load: (page: number) => Uint8Array): void {
    this.length = length;
    this.load = load;
    this.storedPages = this.pageCount;
    this.pages = new Array<undefined>(this.pageCount);
  }

  private page(page: number): string[] {
    const held = this.pages[page];
    if (Array.isArray(held)) return held;
    return (this.pages[page] = JSON.parse(decoder.decode(held ?? this.load(page))) as string[]);
  }
}
