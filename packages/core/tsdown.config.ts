import { defineConfig, type UserConfig } from "tsdown";
import { cachedScript } from "../../tooling/cached-script.ts";
import shared, { nodeBundle, startUpPath } from "../../tooling/tsdown.config.ts";

/** `#platform` stays an import, so that the user's runtime or bundler resolves it. */
export const withPlatforms: UserConfig = {
  ...startUpPath,
  entry: ["src/index.ts", "src/platform/{node,browser}.ts"],
  // Without this group, the code that the lazy layers share with the API would become several chunks, all loaded at
  // startup.
  outputOptions: { codeSplitting: { groups: [{ name: "shared", test: /(?<!\.d)\.ts$/, minShareCount: 2 }] } },
  deps: { neverBundle: ["#platform"] },
};

/** A backend's jobs for the build thread. Built apart, so that they add no chunk for the adapter to load. */
export const jobs: UserConfig = { ...shared, entry: { "platform/jobs": "src/platform/jobs.ts" }, dts: false };

export default defineConfig([
  {
    ...withPlatforms,
    entry: ["src/index.ts", "src/platform/browser.ts"],
    // The API's objects are `Disposable`, which a user's `lib` may lack.
    banner: { dts: '/// <reference lib="esnext.disposable" />' },
  },
  // For Node, as one file. It is beside the build thread's script, which it finds by its own path.
  { ...cachedScript, entry: { "platform/index": "src/index.ts" } },
  { ...shared, ...nodeBundle, entry: { "platform/build-thread": "src/platform/build-thread.ts" }, dts: false },
  // Built separately, so that they add no chunk for the API to load.
  { ...shared, entry: { "platform/text": "src/platform/text.ts" } },
  {
    ...shared,
    entry: {
      cache: "src/building/index.ts",
      variants: "src/variants/variant-cache.ts",
      "platform/ffi": "src/platform/ffi.ts",
      "platform/worker": "src/platform/worker.ts",
    },
  },
]);
