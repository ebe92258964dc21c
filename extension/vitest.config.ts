import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/setup.ts"],
    // Generous, so that a busy machine does not fail the property tests.
    testTimeout: 60_000,
  },
});
