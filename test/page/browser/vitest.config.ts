import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import usual from '../../../vitest.config.js';

export default defineConfig({
  ...usual,
  root: fileURLToPath(new URL('../../..', import.meta.url)),
  test: { ...usual.test, include: ['test/page/browser/*.test.ts'], exclude: [], expect: { poll: { timeout: 20_000 } } },
});
