import { defineConfig } from "tsdown";
import { cachedScript } from "../../tooling/cached-script.ts";
import { createLicenseNoticesPlugin } from "../../tooling/license-notices.ts";
import shared from "../../tooling/tsdown.config.ts";

const entry = ["src/index.ts", "src/entries/{debug,editor,ir,passes}.ts"];

export default defineConfig([
  {
    ...cachedScript,
    entry: "src/entries/bundle.ts",
    deps: { alwaysBundle: ["leven"], onlyBundle: ["leven"] },
    plugins: [cachedScript.plugins, createLicenseNoticesPlugin("dist/licences.txt")],
  },
  // A file for each module, so that a page's bundler can split the compiler between chunks.
  { ...shared, entry, outDir: "dist/browser", unbundle: true, dts: false },
  { ...shared, entry, dts: { emitDtsOnly: true } },
]);
