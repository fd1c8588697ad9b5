import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const projectFileName = "ndrange.json";

/** The absolute path of the nearest `ndrange.json` above a source file. */
export function findProjectFile(sourcePath: string): string | undefined {
  for (let current = resolve(sourcePath); dirname(current) !== current; current = dirname(current)) {
    const path = join(dirname(current), projectFileName);
    if (existsSync(path)) return path;
  }
  return undefined;
}
