/** Native code in the disk cache. An empty entry stands for a program that exceeds a limit of native code. */
import { type CacheEntry, locateCacheEntry } from "@ndrange/core/cache";
import { parseTuning } from "../x64/tuning.ts";
import { readCpuInfo } from "./detect.ts";
import type { GenerationResult } from "./messages.ts";

let tuningKey: string | undefined;

/** `program` is a serialized `PackedProgram`. Returns undefined if there is no cache. */
export function locateCode(generatorPath: string, instructionSet: string, program: Uint8Array): CacheEntry | undefined {
  tuningKey ??= JSON.stringify(parseTuning(readCpuInfo()));
  return locateCacheEntry(generatorPath, instructionSet, tuningKey, program);
}

export function decodeEntry(contents: Uint8Array): GenerationResult {
  return contents.length > 0 ? { code: contents } : {};
}
