export interface Unit {
  name: string;
  dimension: string;
  /** Its size in the dimension's base unit. People write GB for both 10⁹ and 2³⁰ bytes. */
  sizes: number[];
}

const TABLE: [dimension: string, names: string, ...sizes: number[]][] = [
  ['percent', '% pct percent percentage', 1],
  ['time', 'ns nanosecond nanoseconds', 1e-9],
  ['time', 'µs us μs microsecond microseconds', 1e-6],
  ['time', 'ms msec millis millisecond milliseconds', 1e-3],
  ['time', 's sec secs second seconds', 1],
  ['time', 'min mins minute minutes', 60],
  ['time', 'h hr hrs hour hours', 3600],
  ['time', 'days day', 86_400],
  ['size', 'bytes byte', 1],
  ['size', 'kb kib kilobytes', 1e3, 2 ** 10],
  ['size', 'mb mib megabytes', 1e6, 2 ** 20],
  ['size', 'gb gib gigabytes', 1e9, 2 ** 30],
  ['size', 'tb tib terabytes', 1e12, 2 ** 40],
  ['money', 'usd dollar dollars', 1],
  ['money', 'cent cents', 0.01],
];

let units: Map<string, Unit> | undefined;

export function unitNamed(word: string | undefined): Unit | undefined {
  units ??= new Map(
    TABLE.flatMap(([dimension, table, ...sizes]) => {
      const names = table.split(' ');
      const unit = { name: names[0] ?? '', dimension, sizes };
      return names.map((name) => [name, unit] as const);
    }),
  );
  return units.get(word?.toLowerCase() ?? '');
}

export const isPercent = (unit: Unit | undefined): boolean => unit?.dimension === 'percent';

/** A value in its dimension's base unit. */
export const inBase = (value: number, unit: Unit | undefined): number => value * (unit?.sizes[0] ?? 1);
