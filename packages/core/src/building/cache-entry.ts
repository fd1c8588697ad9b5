import { getCacheDirectory } from "./cache-directory.ts";
import { getCodeVersion } from "./code-version.ts";
import { computeCacheKey, DiskCache } from "./disk-cache.ts";

export interface CacheEntry {
  readonly directory: string;
  readonly key: string;
}

/** Where to keep what the module at `modulePath` generates from `inputs`. Undefined if there is no cache. */
export function locateCacheEntry(
  modulePath: string,
  ...inputs: readonly (string | Uint8Array)[]
): CacheEntry | undefined {
  try {
    const directory = getCacheDirectory();
    if (!directory) return undefined;
    return { directory, key: computeCacheKey(getCodeVersion(modulePath, new DiskCache(directory)), ...inputs) };
  } catch {
    // The code is not laid out as a package, so nothing identifies its version.
    return undefined;
  }
}
