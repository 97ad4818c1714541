/**
 * The mean of the points within `floor(window / 2)` of each, skipping gaps and clipped at the ends.
 *
 * Each window is the tail of one block plus the head of the next. A running sum would be shorter, but subtracting
 * one diverged loss of 1e30 from it would wipe out every value after that.
 */
export function rollingMean(values: readonly number[], window: number): number[] {
  const reach = Math.floor(window / 2);
  const block = 2 * reach + 1;
  const count = values.length;
  const [heads, tails, measured] = [new Float64Array(count), new Float64Array(count), new Uint32Array(count + 1)];
  const at = (index: number) => (Number.isFinite(values[index]) ? values[index]! : 0);
  for (let index = 0, back = count - 1; index < count; index++, back--) {
    heads[index] = at(index) + (index % block === 0 ? 0 : heads[index - 1]!);
    tails[back] = at(back) + ((back + 1) % block === 0 ? 0 : (tails[back + 1] ?? 0));
    measured[index + 1] = measured[index]! + Number(Number.isFinite(values[index]));
  }
  return values.map((value, index) => {
    if (!Number.isFinite(value)) return NaN;
    const [from, to] = [Math.max(0, index - reach), Math.min(count - 1, index + reach)];
    const oneBlock = Math.floor(from / block) === Math.floor(to / block);
    const sum = oneBlock ? (from % block === 0 ? heads[to]! : tails[from]!) : tails[from]! + heads[to]!;
    return sum / (measured[to + 1]! - measured[from]!);
  });
}
