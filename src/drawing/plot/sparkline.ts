const LEVELS = '▁▂▃▄▅▆▇█';

/** A curve in at most `width` cells of one line. Each cell is the mean of its share; a blank is a gap. */
export function sparkline(values: readonly number[], width: number): string {
  const cells = Math.min(width, values.length);
  const means = Array.from({ length: cells }, (_, cell) => {
    const edge = (index: number) => Math.floor((index * values.length) / cells);
    const share = values.slice(edge(cell), edge(cell + 1)).filter(Number.isFinite);
    return share.length > 0 ? share.reduce((sum, value) => sum + value / share.length, 0) : NaN;
  });
  const measured = means.filter(Number.isFinite);
  const [low, high] = [Math.min(...measured), Math.max(...measured)];
  return means
    .map((mean) => LEVELS[Math.round(high > low ? ((mean - low) / (high - low)) * 7 : mean * 0 + 3)] ?? ' ')
    .join('');
}
