import { fileURLToPath } from "node:url";
import { defineConfig, type UserConfig } from "tsdown";
import { jpegCodecs } from "../../tooling/jpeg-codecs.ts";
import { createLicenseNoticesPlugin } from "../../tooling/license-notices.ts";

const resolve = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));

/** Everything is bundled, apart from the editor's API and Dawn, which `npm run vsix` adds for one platform. */
function createBundleConfig(name: string, config: UserConfig): UserConfig {
  const outDir = config.outDir ?? "dist";
  return {
    // The Node version that VS Code embeds.
    target: "node22",
    dts: false,
    report: false,
    checks: { ineffectiveChunkOptimization: false },
    // Names are kept for the stack traces in bug reports.
    minify: { compress: true, mangle: false },
    deps: { neverBundle: ["vscode", "webgpu"], onlyBundle: false },
    // jsonc-parser's main entry is UMD, whose imports a bundler cannot follow.
    inputOptions: {
      resolve: {
        conditionNames: ["ndrange-source", config.platform ?? "node", "import"],
        mainFields: ["module", "main"],
      },
    },
    plugins: [createLicenseNoticesPlugin(`${outDir}/${name}.licences.txt`)],
    ...config,
  };
}

export default defineConfig([
  createBundleConfig("extension", {
    entry: "src/extension.ts",
    format: "cjs",
    copy: [resolve("@ndrange/launch/schema.json"), resolve("@ndrange/launch/project-schema.json")],
  }),
  createBundleConfig("processes", {
    entry: {
      server: "src/server.ts",
      runner: "src/runner/child/main.ts",
      "debug-adapter": "src/debugging/adapter.ts",
      watchdog: "src/runner/child/watchdog.ts",
      // The cpu device looks for this file beside its own code.
      "native-generator": "../../packages/backend-cpu/src/platform/native-generator.ts",
    },
    copy: jpegCodecs,
  }),
  createBundleConfig("page", {
    entry: "src/results/page.ts",
    outDir: "dist/page",
    platform: "browser",
    target: "chrome138",
    format: "iife",
    outputOptions: { entryFileNames: "page.js" },
    copy: [resolve("@ndrange/views/style.css"), "src/results/page.css"],
  }),
]);
