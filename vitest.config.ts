import { defineConfig } from 'vitest/config';
import { pageScript } from './scripts/page-script.js';

export default defineConfig({
  plugins: [pageScript()],
  test: {
    globalSetup: 'test/support/setup.ts',
    include: ['test/**/*.test.{ts,tsx}'],
    // These need Chromium and the package registry: `npm run test:page` and `npm run test:install`.
    exclude: ['test/page/browser/**', 'test/install/**'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
