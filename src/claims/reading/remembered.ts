const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 200;

/** The function with its answers kept. Keys repeat across seeds, attempts and findings, and words across keys. */
export function remembered<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    answer = read(text);
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (text.length <= LONGEST_REMEMBERED) known.set(text, answer);
    return answer;
  };
}
