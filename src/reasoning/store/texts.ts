const PAGE_BITS = 7;
export const PAGE_SIZE = 1 << PAGE_BITS;

/** A list of strings in pages, which a cache can hand over one at a time as they are needed. */
export class Texts {
  length = 0;
  /** How many leading pages are still as the cache holds them. */
  unchangedPages = 0;
  private pages: (string[] | undefined)[] = [];
  private load: (page: number) => string[] = () => [];

  at(index: number): string {
    return this.page(index >> PAGE_BITS)[index & (PAGE_SIZE - 1)]!;
  }

  set(index: number, text: string): void {
    const page = index >> PAGE_BITS;
    const offset = index & (PAGE_SIZE - 1);
    if (index === this.length && offset === 0) this.pages[page] = [];
    this.page(page)[offset] = text;
    this.length = Math.max(this.length, index + 1);
    this.unchangedPages = Math.min(this.unchangedPages, page);
  }

  truncate(length: number): void {
    if (length >= this.length) return;
    this.length = length;
    this.unchangedPages = Math.min(this.unchangedPages, length >> PAGE_BITS);
  }

  get pageCount(): number {
    return Math.ceil(this.length / PAGE_SIZE);
  }

  contentsOf(page: number): string[] {
    return this.page(page).slice(0, this.length - page * PAGE_SIZE);
  }

  /** From now on, pages that are not in memory come from `load`. */
  backBy(length: number, load: (page: number) => string[]): void {
    this.length = length;
    this.load = load;
    this.unchangedPages = this.pageCount;
    this.pages = new Array<undefined>(this.pageCount);
  }

  private page(page: number): string[] {
    return (this.pages[page] ??= this.load(page));
  }
}
