// Loaded on first use: a read from the cache hashes nothing.
let crypto: typeof import('node:crypto') | undefined;

export const sha256 = (data: string | Uint8Array): string =>
  (crypto ??= process.getBuiltinModule('node:crypto')).hash('sha256', data, 'hex');
