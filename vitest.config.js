import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'test/global-setup.ts',
    setupFiles: 'src/cli/node20.ts',
    // No test is about speed, so a busy machine must not fail one.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
