import { defineConfig } from 'vitest/config';
import { pageScript } from './scripts/page-script.js';

export default defineConfig({
  plugins: [pageScript()],
  test: {
    globalSetup: 'test/support/setup.ts',
    include: ['test/**/*.test.{ts,tsx}'],
    // These need Chromium: `npm run test:page`.
    exclude: ['test/page/browser/**'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
