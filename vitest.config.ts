import { globSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const testFiles = globSync(["{packages,apps,tooling}/*/test/**/*.test.ts", "examples/*/*.test.ts"], {
  cwd: import.meta.dirname,
  exclude: ["**/node_modules"],
});

/** A test that mocks a module or a global, or that changes the registered adapters, needs a process of its own. */
const changesGlobalState = (path: string): boolean =>
  path.startsWith("packages/core/") ||
  /vi\.(mock|doMock|stubGlobal|resetModules)|registerAdapter\(\{|registerExtension|\bgc\b/.test(
    readFileSync(new URL(path, import.meta.url), "utf8"),
  );

const { isolated = [], shared = [] } = Object.groupBy(testFiles, (path) =>
  changesGlobalState(path) ? "isolated" : "shared",
);

export default defineConfig({
  ssr: { resolve: { conditions: ["ndrange-source"] } },
  test: {
    // Sharing a process saves loading and warming up the compiler for each file.
    projects: [
      { extends: true, test: { name: "isolated", include: isolated } },
      { extends: true, test: { name: "shared", include: shared, isolate: false } },
    ],
    globalSetup: "tooling/testing/src/global-setup.ts",
    setupFiles: "packages/compiler/test/verify-passes.ts",
    // Dawn fails to find its driver in some worker threads.
    pool: "forks",
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // A stall of a shared runner can expire any timeout. The report marks each test that needed its retry.
    retry: process.env.CI ? 1 : 0,
  },
});
