import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/document/*.test.ts"],
    setupFiles: ["tests/document/setup.ts"],
    testTimeout: 120_000,
  },
});
