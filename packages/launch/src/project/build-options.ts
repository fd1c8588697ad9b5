import { dirname } from "node:path";
import type { BuildOptions } from "ndrange";
import { type BuildSettings, formatBuildOptions } from "./options.ts";

/** Applies `layers` in order, then adds the directory of `sourcePath` to the include paths. */
export function createBuildOptions(sourcePath: string, ...layers: readonly BuildSettings[]): BuildOptions {
  return { name: sourcePath, options: formatBuildOptions(...layers, { includePaths: [dirname(sourcePath)] }) };
}
