/** A self-contained directory for another machine, which needs only Node and the native packages koffi and webgpu. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyPackage } from "@ndrange/testing/copy-package";
import { defineConfig } from "tsdown";
import build from "./tsdown.config.ts";

const outDir = join(import.meta.dirname, "../../.gpu/app");

/** The CLI depends on `ndrange` and the conformance suite. Copying preserves lazy imports, unlike inlining. */
function addPackages(): void {
  copyPackage("@ndrange/cli", import.meta.filename, join(outDir, "node_modules"));
  // Without this manifest, `ndrange` would resolve to the repository root package, which has the same name.
  writeFileSync(join(outDir, "package.json"), "{}\n");
  writeFileSync(join(outDir, "cli.mjs"), 'import "@ndrange/cli/bin/ndrange.js";\n');
}

export default defineConfig({
  ...build,
  entry: [build.entry, { differential: "../differential/src/main.ts" }],
  outDir,
  deps: { ...build.deps, alwaysBundle: ["markdown-table"] },
  hooks: { "build:done": addPackages },
});
