import { defineConfig } from "vitest/config";

/** The tests that need an OpenCL driver. */
export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ["ndrange-source"] } },
  test: { include: ["test/*.e2e.ts"], pool: "forks", testTimeout: 120_000 },
});
