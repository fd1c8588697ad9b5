/**
 * Evaluates a package's code with V8's code cache. tooling/cached-script.ts inlines this module in the Node builds.
 * `module.enableCompileCache` would apply to the whole process, and omits the functions that V8 compiles lazily.
 */
import { getCacheDirectory } from "./cache-directory.ts";
import { DiskCache } from "./disk-cache.ts";

const { Script } = process.getBuiltinModule("node:vm");

/** An entry's first byte counts the processes that have added their functions to it. Each pays for a write at exit. */
const maximumWriteCount = 3;

/** Returns the value of the expression `source`. `sourceHash` identifies it, since V8 checks only its length. */
export function runCachedScript(source: string, sourceHash: string, filename: string): unknown {
  // A test runner may load modules in another realm, where a script's arrays and errors would be of foreign classes.
  if (new Script("Object").runInThisContext() !== Object) return new Function(`return ${source}`)();
  const cache = openCache();
  const key = `${sourceHash}-${process.version}-${process.arch}`;
  const entry = cache?.read(key);
  const script = new Script(source, { filename, cachedData: entry?.subarray(1) });
  const writeCount = script.cachedDataRejected ? 0 : (entry?.[0] ?? 0);
  // The first process writes no bytecode, since it may be the only one, as in a CI job.
  if (cache && writeCount < maximumWriteCount && (entry || cache.recordMiss(key))) {
    process.once("exit", () => cache.write(key, Buffer.concat([Buffer.of(writeCount + 1), script.createCachedData()])));
  }
  return script.runInThisContext();
}

function openCache(): DiskCache | undefined {
  try {
    const directory = getCacheDirectory();
    return directory ? new DiskCache(directory) : undefined;
  } catch {
    return undefined;
  }
}
