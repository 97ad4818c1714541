/** A request that was turned down with nothing changed. Every face shows the cause, then the way out. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    /** Stable, for programs: `unknown-move`, `name-taken`, `cycle`… */
    readonly code: string,
    cause: string,
    /** What to do instead. */
    readonly hint: string,
    /** Data about the cause, passed on whole by `--json` and MCP. */
    readonly details?: unknown,
  ) {
    super(cause);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
