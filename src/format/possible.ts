/** Nothing if it throws: for what may be absent or malformed, and for a convenience that must not fail a command. */
export function ifPossible<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
