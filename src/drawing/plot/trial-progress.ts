import type { Curve, Series, SeriesReader } from '../../reasoning/facts/reader.js';
import type { Progress } from './figures.js';

const MOST_CURVES = 3;

/** What is worth drawing when nobody said: the first few names that form a curve, losses first. */
export function usualCurves(all: (Series | undefined)[]): string[] {
  const names = [...new Set(all.flatMap((series) => series?.curves ?? []))];
  return names.sort((a, b) => Number(/loss/i.test(b)) - Number(/loss/i.test(a))).slice(0, MOST_CURVES);
}

/** A trial's curves, stored or still growing, as `progress` draws them. */
export async function progressOf(
  label: string,
  reader: SeriesReader,
  names = usualCurves([reader.series]),
): Promise<Progress> {
  const curves = new Map<string, Curve>();
  for (const name of names) curves.set(name, await reader.curve(name));
  return { label, curves, forwards: await reader.forwards() };
}
