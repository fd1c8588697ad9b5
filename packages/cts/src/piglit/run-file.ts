/** Builds a file's program and runs its tests. */
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type Context, type Device, NDRangeError, type Program } from "@ndrange/core";
import { type CaseEnvironment, Skip } from "../case.ts";
import type { KnownTestDefect } from "./known-defects.ts";
import { fitsDevice, runTest } from "./run-test.ts";
import type { TestFile } from "./test-file.ts";

/** Like a driver, the runner builds OpenCL C 1.2 unless a file requests another version. */
export const defaultVersion = 12;

export async function runFile(
  path: string,
  file: TestFile,
  defect: KnownTestDefect,
  environment: CaseEnvironment,
): Promise<void> {
  const { context, note } = environment;
  checkDevice(file, context.device);
  if (file.expectsBuildFailure) return expectBuildFailure(buildTestProgram(context, path, file, defect));
  const program = await buildTestProgram(context, path, file, defect);
  if (file.tests.length === 0) {
    // Device code is generated lazily, so compile each kernel explicitly.
    for (const name of program.kernelNames) await program.kernel(name).compile();
    return;
  }

  if (defect.excluded) note("excluded", defect.excluded.reason);
  if (defect.overruns) note("padded", defect.overruns.reason);
  const runnable = file.tests.filter((test) => fitsDevice(test, context.device.limits));
  const failures: string[] = [];
  for (const test of runnable) {
    await runTest(program, test, defect).catch((error: Error) => failures.push(`${test.name}: ${error.message}`));
  }
  note("tests", runnable.length);
  if (failures.length > 0) {
    throw new Error(`${failures.length} of ${runnable.length} tests failed\n${failures.slice(0, 3).join("\n")}`);
  }
  const skippedCount = file.tests.length - runnable.length;
  if (skippedCount > 0)
    throw new Skip(`${skippedCount} of ${file.tests.length} tests need larger groups than the device has`);
}

function checkDevice({ devicePattern, platformPattern }: TestFile, device: Device): void {
  if (devicePattern && !new RegExp(devicePattern).test(device.name)) {
    throw new Skip(`it is for devices named like ${devicePattern}`);
  }
  if (platformPattern && !new RegExp(platformPattern).test("ndrange")) {
    throw new Skip(`it is for platforms named like ${platformPattern}`);
  }
}

function buildTestProgram(
  context: Context,
  path: string,
  file: TestFile,
  { files }: KnownTestDefect,
): Promise<Program> {
  const sourcePath = file.sourceFile ? resolve(dirname(path), file.sourceFile) : path;
  const source = file.source ?? readFileSync(sourcePath, "utf8");
  const version = Math.max(file.minVersion, Math.min(file.maxVersion, defaultVersion));
  const needsVersionOption = version > 10 && !file.buildOptions.includes("-cl-std");
  const options = needsVersionOption
    ? `${file.buildOptions} -cl-std=CL${(version / 10).toFixed(1)}`
    : file.buildOptions;
  return context.buildProgram(source, { name: basename(sourcePath), options, files });
}

async function expectBuildFailure(building: Promise<Program>): Promise<void> {
  try {
    await building;
  } catch (error) {
    const code = error instanceof NDRangeError ? error.code : undefined;
    if (code === "BUILD_PROGRAM_FAILURE" || code === "INVALID_BUILD_OPTIONS") return;
    throw error;
  }
  throw new Error("the program builds, but must not");
}
