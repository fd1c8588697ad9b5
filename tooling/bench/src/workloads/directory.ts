/** Workloads from outside the repository. docs/performance.md describes their files. */
import { globSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ExternalWorkload } from "./workloads.ts";

const PATTERN = "*.workloads.mjs";

/** The workloads that the modules in `directory` export, in the order of their file names. */
export async function loadDirectory(directory: string): Promise<ExternalWorkload[]> {
  const files = globSync(PATTERN, { cwd: directory }).toSorted();
  if (files.length === 0) throw new Error(`--directory "${directory}" has no file that matches ${PATTERN}`);
  const workloads: ExternalWorkload[] = [];
  for (const file of files) {
    const { default: exported } = await import(pathToFileURL(resolve(directory, file)).href);
    if (!Array.isArray(exported)) throw new Error(`The default export of ${file} is not an array of workloads`);
    workloads.push(...exported);
  }
  return workloads;
}
