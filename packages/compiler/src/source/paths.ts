/** Path arithmetic for POSIX, Windows drive and UNC paths, independent of the host platform. */

/** `//host/`, `C:/` or `/`, with either kind of slash. */
const ROOT = /^(?:[\\/]{2}[^\\/]+[\\/]?|(?:[a-z]:)?[\\/])/i;

export const isAbsolute = (path: string): boolean => ROOT.test(path);

/** One spelling per path: forward slashes, and no `.` or `..` that can be removed. `..` never leaves the root. */
export function normalizePath(path: string): string {
  const [root = ""] = ROOT.exec(path) ?? [];
  const segments: string[] = [];
  for (const segment of path.slice(root.length).split(/[\\/]/)) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && (root || (segments.length > 0 && segments.at(-1) !== ".."))) segments.pop();
    else segments.push(segment);
  }
  return ensureTrailingSlash(root.replaceAll("\\", "/")) + segments.join("/");
}

/** Concatenation with `/` would turn a file in the directory `/` into a UNC host. */
export function joinPath(directory: string, relativePath: string): string {
  return normalizePath(ensureTrailingSlash(directory) + relativePath);
}

function ensureTrailingSlash(directory: string): string {
  return directory === "" || /[\\/]$/.test(directory) ? directory : `${directory}/`;
}
