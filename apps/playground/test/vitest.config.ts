import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["apps/playground/test/*.e2e.ts"],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 45_000, interval: 50 } },
    // Each test depends on the page state that the previous test left.
    bail: 1,
  },
});
