import { statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "./exit.ts";

/**
 * Returns `path` if it is a file, or the kernel files below it if it is a directory. Headers are checked through their
 * includers.
 */
export async function findSourceFiles(path: string): Promise<string[]> {
  if (!isDirectory(path)) {
    if (/\.json$/i.test(path))
      throw new UsageError(`${path} is JSON, not OpenCL C; \`ndrange run\` takes a launch file`);
    return [path];
  }
  const { glob } = await import("tinyglobby");
  const names = await glob("**/*.{cl,ocl}", { cwd: path, ignore: ["**/node_modules"], caseSensitiveMatch: false });
  if (names.length === 0) throw new UsageError(`${path} holds no .cl file`);
  return names.sort().map((name) => join(path, name));
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading the file later reports the error.
    return false;
  }
}
