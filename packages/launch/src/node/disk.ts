import { accessSync, constants, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/**
 * Returns a key that is equal for all paths to one file, including symbolic and hard links, whether or not the file
 * exists.
 */
export function getFileIdentity(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats) return `${stats.dev}:${stats.ino}`;
  const absolutePath = resolve(path);
  return dirname(absolutePath) === absolutePath
    ? absolutePath
    : `${getFileIdentity(dirname(absolutePath))}/${basename(absolutePath)}`;
}

/** Throws unless `writeAtomically` can write to `path`. */
export function checkWritable(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error(stats.isDirectory() ? "it is a directory" : "it is not a plain file");
  if (stats) accessSync(path, constants.W_OK);
  let directory = dirname(stats ? realpathSync(path) : resolve(path));
  while (!statSync(directory, { throwIfNoEntry: false }) && dirname(directory) !== directory)
    directory = dirname(directory);
  if (!statSync(directory).isDirectory()) throw new Error(`${directory} is not a directory`);
  accessSync(directory, constants.W_OK);
}

/** Writes a temporary file and renames it. Follows a symbolic link at `path`, and creates missing directories. */
export function writeAtomically(path: string, bytes: Uint8Array): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  const target = stats ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.ndrange-${crypto.randomUUID()}.tmp`);
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(temporary, bytes, { flag: "wx", flush: true, mode: stats?.mode });
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
