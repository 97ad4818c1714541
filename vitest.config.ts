import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // These need Chromium: `npm run test:page`.
    exclude: ['test/page/browser/**'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
