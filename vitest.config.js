import { defineConfig } from 'vitest/config';

// No test's Java lives long enough to repay its optimizing compiler, which takes two fifths of Neo4j's start.
process.env.JAVA_TOOL_OPTIONS = `-XX:TieredStopAtLevel=1 ${process.env.JAVA_TOOL_OPTIONS ?? ''}`;

export default defineConfig({
  // Node and Vite would otherwise each load their own copy of graphql, and a schema from one fails in the other.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/support/global-setup.js',
    setupFiles: 'test/support/seed.js',
    reporters: ['default', './test/support/tally-reporter.js'],
    silent: 'passed-only',
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
