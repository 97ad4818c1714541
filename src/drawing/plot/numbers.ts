/** Four significant digits, and whole numbers in full while they are short. */
export function briefNumber(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value) || (Number.isInteger(value) && size < 1e9)) return String(value);
  if (size >= 1e9 || size < 1e-4) return Number(value.toPrecision(4)).toExponential();
  return String(size >= 1e4 ? Math.round(value) : Number(value.toPrecision(4)));
}

const UNITS = [
  ['h', 3600e6],
  ['min', 60e6],
  ['s', 1e6],
  ['ms', 1e3],
] as const;

/** The unit in which this many microseconds read best. */
export const timeUnit = (us: number): readonly [name: string, us: number] =>
  UNITS.find(([, size]) => us >= (size > 1e6 ? 2 * size : size)) ?? ['µs', 1];

export function briefDuration(us: number): string {
  const [name, size] = timeUnit(us);
  return `${Number((us / size).toPrecision(3))} ${name}`;
}
