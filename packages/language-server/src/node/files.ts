import { realpathSync, statSync } from "node:fs";
import { readText } from "@ndrange/launch/project";

/** In bytes. Exceeds the compiler's limit even for UTF-16, so that the compiler reports an oversized file. */
const maxFileSize = 2 ** 27;

export function getFileIdentity(path: string): string {
  return tryAccess(() => realpathSync.native(path)) ?? path;
}

/** A file can be deleted or become unreadable at any time. */
export function tryAccess<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

export function readFile(path: string): string | undefined {
  const stats = tryAccess(() => statSync(path, { throwIfNoEntry: false }));
  // Reading a pipe or a device could block forever.
  return stats?.isFile() && stats.size <= maxFileSize ? tryAccess(() => readText(path)) : undefined;
}

export function getFileStamp(path: string): string {
  const stats = tryAccess(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : "";
}
