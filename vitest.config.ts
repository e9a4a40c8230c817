import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/document/setup.ts"],
    testTimeout: 120_000,
  },
});
