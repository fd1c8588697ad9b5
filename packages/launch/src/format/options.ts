import { BuildOptionsError, parseBuildOptions } from "@ndrange/compiler";
import { LaunchError } from "../error.ts";

/** Returns the `-I` directories in `options`. Throws `LaunchError` if `options` is malformed. */
export function parseIncludePaths(options: string | undefined): readonly string[] {
  try {
    return parseBuildOptions(options).includePaths;
  } catch (cause) {
    throw cause instanceof BuildOptionsError ? new LaunchError(cause.message, { path: ["options"], cause }) : cause;
  }
}
