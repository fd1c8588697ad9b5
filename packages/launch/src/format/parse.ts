import * as z from "zod/mini";
import { LaunchError } from "../error.ts";
import { findJsonLocation, JsonError, parseJson } from "../json/index.ts";
import type { Launch } from "../launch.ts";
import { validateSchema } from "./check.ts";
import { parseIncludePaths } from "./options.ts";
import { launchSchema } from "./schema.ts";
import { checkVersion } from "./version.ts";

/** Throws `LaunchError` with the location of the first error. Arguments are validated when the launch runs. */
export function parseLaunch(text: string, fileName: string): Launch {
  try {
    const launch = parseJson(text, fileName, z.looseObject({})) as unknown as Launch;
    checkVersion(launch);
    validateSchema(launchSchema, launch, []);
    parseIncludePaths(launch.options);
    return launch;
  } catch (error) {
    if (error instanceof JsonError) throw new LaunchError(error.reason, { location: error });

    throw error instanceof LaunchError ? addErrorLocation(error, text, fileName) : error;
  }
}

/** Returns a copy of `error` with the location of `error.path` in `text`. */
export function addErrorLocation(error: LaunchError, text: string, fileName: string): LaunchError {
  const { reason, path } = error;
  const isKey = /^unknown key|no such parameter/.test(reason);
  return new LaunchError(reason, { path, location: findJsonLocation(text, fileName, path, isKey), cause: error });
}
