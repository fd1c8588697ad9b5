import { defineConfig } from "vitest/config";
import shared from "../../../../vitest.config.ts";

export default defineConfig({
  test: {
    ...shared.test,
    projects: undefined,
    include: ["apps/vscode/test/editor/*.e2e.ts"],
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    // Each test depends on the editor state that the previous test left.
    bail: 1,
    retry: 0,
  },
});
