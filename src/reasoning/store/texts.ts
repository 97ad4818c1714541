const PAGE_BITS = 7;
const PAGE_SIZE = 1 << PAGE_BITS;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A page as one string, and where each of its texts ends. Held singly, texts cost more to collect than to read. */
interface Joined {
  ends: number[];
  whole: string;
}

function join(texts: string[]): Joined {
  let end = 0;
  return { ends: texts.map((text) => (end += text.length)), whole: texts.join('') };
}

function parsed(page: string): Joined {
  const start = page.indexOf(']') + 1;
  return { ends: JSON.parse(page.slice(0, start)) as number[], whole: page.slice(start) };
}

const textIn = ({ ends, whole }: Joined, offset: number): string =>
  whole.slice(offset === 0 ? 0 : ends[offset - 1], ends[offset]);

/** A list of strings in pages, which a cache can hand over as each is first needed. */
export class Texts {
  length = 0;
  /** How many leading pages are still as the cache holds them. */
  private storedPages = 0;
  /** A page that is being written is a list. */
  private pages: (string[] | Joined | undefined)[] = [];
  private load: ((page: number) => Uint8Array) | undefined;

  at(index: number): string {
    const page = this.page(index >> PAGE_BITS);
    const offset = index & (PAGE_SIZE - 1);
    return Array.isArray(page) ? page[offset]! : textIn(page, offset);
  }

  set(index: number, text: string): void {
    const page = index >> PAGE_BITS;
    const offset = index & (PAGE_SIZE - 1);
    if (index === this.length && offset === 0) {
      const full = this.pages[page - 1];
      if (Array.isArray(full)) this.pages[page - 1] = join(full);
      this.pages[page] = [];
    }
    // A cache holds UTF-8, which has no half characters.
    this.open(page)[offset] = text.toWellFormed();
    this.length = Math.max(this.length, index + 1);
    this.storedPages = Math.min(this.storedPages, page);
  }

  truncate(length: number): void {
    if (length >= this.length) return;
    this.length = length;
    this.storedPages = Math.min(this.storedPages, length >> PAGE_BITS);
    if (length % PAGE_SIZE > 0) this.open(length >> PAGE_BITS).length = length % PAGE_SIZE;
  }

  get pageCount(): number {
    return Math.ceil(this.length / PAGE_SIZE);
  }

  /** A page as a cache holds it, to be used at once. */
  bytesOf(page: number): Uint8Array {
    if (page < this.storedPages) return this.load!(page);
    const held = this.page(page);
    const { ends, whole } = Array.isArray(held) ? join(held) : held;
    return encoder.encode(JSON.stringify(ends) + whole);
  }

  /** From now on, its pages come from `load`, whose bytes hold only until its next call. */
  backBy(length: number, load: (page: number) => Uint8Array): void {
    this.length = length;
    this.load = load;
    this.storedPages = this.pageCount;
    this.pages = new Array<undefined>(this.pageCount);
  }

  private page(page: number): string[] | Joined {
    return (this.pages[page] ??= parsed(decoder.decode(this.load!(page))));
  }

  private open(page: number): string[] {
    const held = this.page(page);
    return Array.isArray(held) ? held : (this.pages[page] = held.ends.map((_, offset) => textIn(held, offset)));
  }
}
