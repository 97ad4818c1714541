const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 200;

/** The function with its answers kept, for texts up to `longest`. Keys repeat across findings, and lines across frames. */
export function remembered<T>(read: (text: string) => T, longest = LONGEST_REMEMBERED): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    answer = read(text);
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (text.length <= longest) known.set(text, answer);
    return answer;
  };
}
