/** The function with its answers kept, up to `most` and for texts up to `longest`. Keys repeat across findings, and lines across frames. */
export function remembered<T>(read: (text: string) => T, { most = 10_000, longest = 200 } = {}): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    answer = read(text);
    if (known.size >= most) known.clear();
    if (text.length <= longest) known.set(text, answer);
    return answer;
  };
}
