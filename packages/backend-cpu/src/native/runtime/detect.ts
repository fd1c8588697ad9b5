/** Finds the instruction sets that this process can run, without loading the FFI. */
import type { NativeInstructionSet, NativeSupport } from "./interface.ts";

/** Linux's names. It lists an AVX feature only if it also saves the registers. `abm` is LZCNT. */
const avx2Flags = ["avx2", "fma", "f16c", "bmi1", "bmi2", "abm", "popcnt"];
const avx512Flags = [...avx2Flags, "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"];

/** Enough for the first processor's entry. The kernel generates the rest only when it is read. */
const cpuInfoSize = 8192;

export function detectNativeSupport(generatorPath: string | undefined): NativeSupport {
  const reason = findHostObstacle(generatorPath);
  if (reason) return { instructionSets: [], reason };
  return process.arch === "arm64" ? { instructionSets: ["neon"] } : parseX64Support(readCpuInfo());
}

function findHostObstacle(generatorPath: string | undefined): string | undefined {
  const { platform, arch, versions } = process;
  if (platform !== "linux") return `native code runs only on Linux, and this is ${platform}`;
  if (arch !== "x64" && arch !== "arm64") return `native code needs an x64 or arm64 processor, and this is ${arch}`;
  if (versions.electron) return "native code does not run in Electron";
  if (process.permission) return "native code does not run under Node's permission model";
  if (!process.getBuiltinModule("node:module").isBuiltin("node:ffi"))
    return "node:ffi is unavailable; it needs Node 26 without --no-experimental-ffi";
  if (generatorPath === undefined || !process.getBuiltinModule("node:fs").existsSync(generatorPath))
    return "a bundler left out the code generator's file; mark @ndrange/backend-cpu as external";
  return undefined;
}

/** `cpuInfo` is the text of /proc/cpuinfo. */
export function parseX64Support(cpuInfo: string): NativeSupport {
  const flags = cpuInfo.match(/^flags\s*:(.*)/m)?.[1]?.split(" ");
  if (!flags) return { instructionSets: [], reason: "/proc/cpuinfo does not list the processor's features" };
  const findMissing = (required: readonly string[]): string[] => required.filter((flag) => !flags.includes(flag));
  const missing = findMissing(avx2Flags);
  if (missing.length > 0) return { instructionSets: [], reason: `the processor lacks ${missing.join(", ")}` };
  const instructionSets: NativeInstructionSet[] = findMissing(avx512Flags).length > 0 ? ["avx2"] : ["avx512", "avx2"];
  return { instructionSets };
}

export function readCpuInfo(): string {
  const { closeSync, openSync, readSync } = process.getBuiltinModule("node:fs");
  let descriptor: number | undefined;
  try {
    descriptor = openSync("/proc/cpuinfo", "r");
    const buffer = Buffer.allocUnsafe(cpuInfoSize);
    return buffer.toString("latin1", 0, readSync(descriptor, buffer));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
