import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';

/** A shell line that reports facts. */
export const reports = (...facts) =>
  facts.map((fact) => `echo '${JSON.stringify(fact)}' >>"$SOMATIZE_FACTS"`).join('; ');

export const value = (fact, number) => reports({ fact, value: number });

export const sh = (script, ...words) => ['sh', '-c', script, ...words];

/** The library, with what it had to say in `notices`, and `sh` to run a script as a trial. */
export async function lab(repo, options = {}) {
  const notices = [];
  const tree = await repo.open({ ...options, onNotice: (notice) => notices.push(notice) });
  const run = (name, script, more = {}) => tree.run({ name, command: sh(script), stdio: 'ignore', ...more });
  return { tree, notices, sh: run };
}

export const appears = (repo, path) =>
  vi.waitUntil(() => existsSync(join(repo.cwd, path)), { timeout: 60_000, interval: 20 });
