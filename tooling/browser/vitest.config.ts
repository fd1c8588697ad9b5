import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tooling/browser/test/*.e2e.ts"],
    // The workers mostly wait for browsers, which use the CPU.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
