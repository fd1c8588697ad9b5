import { defineConfig } from "tsdown";
import { cachedScript } from "../../tooling/cached-script.ts";
import shared, { nodeBundle, startUpPath } from "../../tooling/tsdown.config.ts";
import { jobs } from "../core/tsdown.config.ts";

export default defineConfig([
  // `#platform` stays an import, so that the user's runtime or bundler picks its side.
  { ...startUpPath, entry: ["src/index.ts", "src/platform/{browser,node}.ts"], deps: { neverBundle: ["#platform"] } },
  // For Node, as one file. It is beside the scripts of its threads, which it finds by its own path.
  {
    ...cachedScript,
    entry: { "platform/index": "src/index.ts" },
    deps: { alwaysBundle: [/^@ndrange\/core\/(cache|ffi|variants|worker)$/], onlyBundle: false },
  },
  // Built apart, so that what it shares with the main entry is not one more file to load at start-up.
  { ...shared, entry: { "native-preview": "src/native/preview.ts" } },
  jobs,
  // One file with only the parts of the compiler that it uses, since native code waits for its thread to load it.
  {
    ...shared,
    ...nodeBundle,
    entry: { "platform/native-generator": "src/platform/native-generator.ts" },
    dts: false,
    deps: { alwaysBundle: [/^@ndrange\/compiler/], onlyBundle: false },
  },
]);
