/** Identifies the code that generates a cache entry. A version number would not, since git builds share theirs. */
import { computeCacheKey, type DiskCache } from "./disk-cache.ts";

const fs = process.getBuiltinModule("node:fs");
const { dirname, extname, join, relative, sep } = process.getBuiltinModule("node:path");
const { pathToFileURL } = process.getBuiltinModule("node:url");
const { findPackageJSON } = process.getBuiltinModule("node:module");

/** The build for pages has hundreds of files, and Node runs none of them. */
const browserDirectory = "browser";

const versionsByModule = new Map<string, string>();
const modulesByDirectory = new Map<string, readonly string[]>();

/** A hash of Node's version, and of the package that contains `modulePath` with the ndrange packages that it needs. */
export function getCodeVersion(modulePath: string, cache: DiskCache): string {
  return versionsByModule.getOrInsertComputed(modulePath, () => {
    const root = dirname(findPackageJSON(pathToFileURL(modulePath)) as string);
    const [codeDirectory = ""] = relative(root, dirname(modulePath)).split(sep);
    const paths = new Set(listModules(root, codeDirectory, extname(modulePath)));
    return computeCacheKey(process.version, process.arch, hashFiles([...paths], cache));
  });
}

/** Hashing can take over 10 ms, so its result is cached by the files' metadata, as in git's index. */
function hashFiles(paths: readonly string[], cache: DiskCache): Uint8Array {
  const metadata = paths.map((path) => {
    const { ino, size, mtimeMs, ctimeMs } = fs.statSync(path);
    return [path, ino, size, mtimeMs, ctimeMs];
  });
  const key = computeCacheKey(JSON.stringify(metadata));
  const cached = cache.read(key);
  if (cached) return cached;
  const hash = Buffer.from(computeCacheKey(...paths.map((path) => fs.readFileSync(path))));
  cache.write(key, hash);
  return hash;
}

function listModules(root: string, codeDirectory: string, extension: string): readonly string[] {
  return modulesByDirectory.getOrInsertComputed(join(root, codeDirectory), (directory) => [
    ...listFiles(directory, browserDirectory).filter((path) => path.endsWith(extension)),
    ...findDependencies(root).flatMap((dependency) => listModules(dependency, codeDirectory, extension)),
  ]);
}

function listFiles(directory: string, excludedName?: string): string[] {
  return fs
    .readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => name !== excludedName)
    .flatMap((entry) => (entry.isDirectory() ? listFiles(join(directory, entry.name)) : join(directory, entry.name)))
    .sort();
}

function findDependencies(root: string): string[] {
  const manifestPath = join(root, "package.json");
  const { dependencies = {} }: { dependencies?: object } = JSON.parse(fs.readFileSync(manifestPath, "utf8"));
  return Object.keys(dependencies)
    .filter((name) => name.startsWith("@ndrange/"))
    .map((name) => dirname(fs.realpathSync(findPackageJSON(name, manifestPath) as string)));
}
