import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ["test/*.e2e.ts"],
    globalSetup: "../testing/src/global-setup.ts",
    // A test first waits for its installation, which may have to download everything.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
