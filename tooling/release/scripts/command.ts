import { join } from "node:path";
import { build } from "tsdown";
import cli from "../../../apps/cli/tsdown.config.ts";
import { lazyBuiltins } from "../../lazy-builtins.ts";
import { createLicenseNoticesPlugin } from "../../license-notices.ts";
import { readPackage, root } from "./workspace.ts";

/**
 * Bundles the CLI, without the runtime, into a directory of the `ndrange` package. A dependency on `@ndrange/cli` would
 * be circular.
 */
export async function bundleCommand(outDir: string): Promise<void> {
  const cwd = join(root, "packages/ndrange");
  const runtime = ["ndrange", ...Object.keys(readPackage(cwd).manifest.dependencies ?? {})];
  await build({
    ...cli,
    config: false,
    cwd,
    entry: join(root, "apps/cli/src/index.ts"),
    outDir,
    logLevel: "warn",
    banner: ({ fileName }) => (fileName === "index.js" ? "#!/usr/bin/env node" : undefined),
    deps: { neverBundle: runtime.map((name) => new RegExp(`^${name}(/|$)`)), onlyBundle: false },
    plugins: [lazyBuiltins, createLicenseNoticesPlugin(join(outDir, "licences.txt"))],
  });
}
