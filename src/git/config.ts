/** Git's configuration as it was when the repository was opened. Give a key with its section and name in lower case. */
export class Config {
  private readonly values = new Map<string, string[]>();

  /** Takes the output of `git config --list -z`. */
  constructor(listing: string) {
    for (const entry of listing.split('\0').filter(Boolean)) {
      const end = entry.indexOf('\n');
      // A key with no value is true.
      const [key, value] = end < 0 ? [entry, 'true'] : [entry.slice(0, end), entry.slice(end + 1)];
      this.values.set(key, [...this.all(key), value]);
    }
  }

  all(key: string): string[] {
    return this.values.get(key) ?? [];
  }

  get(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : !/^(false|no|off|0|)$/i.test(value);
  }

  keys(): string[] {
    return [...this.values.keys()];
  }
}
