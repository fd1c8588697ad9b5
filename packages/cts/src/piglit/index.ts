/** Piglit's OpenCL program tests, as cases of the suite. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import type { Case } from "../case.ts";
import { knownDefects, nonportableAssumptions } from "./known-defects.ts";
import { defaultVersion, runFile } from "./run-file.ts";
import { FormatError } from "./sections.ts";
import { parseTestFile, type TestFile } from "./test-file.ts";

/**
 * Returns one case per test file under `directory`, which is the unpacked package or a subdirectory of it. The area is
 * `piglit_flawed` for files with a known defect, which run without their incorrect values; `piglit_optional` for files
 * that need images, OpenCL 2.0 or one vendor's devices; and `piglit` otherwise.
 */
export function loadPiglitCases(directory: string): Case[] {
  const root = resolve(directory);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${directory} is not a directory`);
  const cases = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter(isTestFile)
    .sort()
    .map((relative) => loadCase(join(root, relative), relative));
  if (cases.length === 0) throw new Error(`${directory} holds no .cl or .program_test file`);
  return cases;
}

/** Excludes piglit's documentation and template files, which have the same extensions as tests. */
function isTestFile(path: string): boolean {
  return /\.(?:cl|program_test)$/.test(path) && !/^(?:doc|template)_program\./.test(basename(path));
}

function loadCase(path: string, relative: string): Case {
  // Name the case by its path within piglit's tree, so that the name does not depend on the directory passed in.
  const inTree = /.*\/(?:tests\/cl\/program|generated_tests\/cl)\/(.*)/.exec(path.replaceAll(sep, "/"))?.[1];
  const name = inTree ?? relative.replaceAll(sep, "/");
  try {
    const file = parseTestFile(path, new TextDecoder().decode(readFileSync(path)));
    const defect = knownDefects[basename(path)] ?? nonportableAssumptions[basename(path)] ?? {};
    return {
      area: basename(path) in knownDefects ? "piglit_flawed" : isOptional(file) ? "piglit_optional" : "piglit",
      name,
      requires: [...file.extensions, ...(defect.requires ?? []), ...(file.needsImages ? ["__opencl_c_images"] : [])],
      run: (environment) => runFile(path, file, defect, environment),
    };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { area: "piglit", name, run: () => Promise.reject(new FormatError(`${path}: ${error.message}`)) };
  }
}

function isOptional({ needsImages, minVersion, devicePattern, platformPattern }: TestFile): boolean {
  const isForOneVendor = Boolean(devicePattern ?? platformPattern);
  return needsImages || minVersion > defaultVersion || isForOneVendor;
}
