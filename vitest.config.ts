import { defineConfig } from 'vitest/config';

const shared = { testTimeout: 90_000, hookTimeout: 90_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: ['test/helpers/tools.ts'],
    projects: [
      { test: { ...shared, name: 'parts', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'] } },
      { test: { ...shared, name: 'e2e', include: ['test/e2e/*.test.ts'], globalSetup: ['test/helpers/temporal.ts'] } },
    ],
  },
});
