/** Adds an item to the list under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The whole numbers from `first`, up to but not including `end`. */
export function upTo(end: number, first = 0): number[] {
  const numbers = [];
  for (let number = first; number < end; number++) numbers.push(number);
  return numbers;
}

export const ascending = (numbers: Iterable<number>): number[] => [...numbers].sort((a, b) => a - b);
