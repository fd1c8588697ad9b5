/** Maps a source and its headers to a tree of relative paths, in which every include resolves as it did on disk. */
import { dirname, isAbsolute, resolve } from "node:path";
import { type BuildOptions, normalizePath } from "@ndrange/compiler";
import type { KernelModule } from "@ndrange/core";
import { formatBuildOptions } from "@ndrange/launch/project";

export interface DiskSources {
  readonly path: string;
  readonly source: string;
  readonly projectFile: string | undefined;
  readonly headers: ReadonlyMap<string, string>;
  readonly options: BuildOptions;
}

const splitPath = (path: string): string[] => normalizePath(path).split("/");

export function relocateSources(disk: DiskSources): Pick<KernelModule, "name" | "options" | "files"> {
  const { path, headers, options } = disk;
  // A `-I` in a project's `options` is listed twice: as written, and resolved against the project directory.
  const containsHeader = (directory: string): boolean =>
    [...headers.keys()].some((header) => header.startsWith(`${normalizePath(directory)}/`));
  const directories = options.includePaths.filter(
    (directory) => headers.size > 0 && (isAbsolute(directory) || containsHeader(directory)),
  );
  const relocatePath = createPathRelocator(disk, [...directories, ...[...headers.keys()].map(dirname)]);
  return {
    name: relocatePath(path),
    options: formatRelocatedOptions(
      options,
      [...new Set(directories.map(relocatePath))],
      options.linkPaths.map(relocatePath),
    ),
    files: Object.fromEntries([...headers].map(([header, text]) => [relocatePath(header), text])),
  };
}

/**
 * The tree is rooted at the lowest common ancestor directory. Directory names above the project are replaced by `_`.
 */
function createPathRelocator(
  { path, source, projectFile, headers }: DiskSources,
  directories: readonly string[],
): (path: string) => string {
  const projectSegments = splitPath(dirname(projectFile ?? path));
  const text = [source, ...headers.values()].join("\n").replaceAll("\\", "/");
  const countCommonSegments = (segments: readonly string[]): number => {
    const first = projectSegments.findIndex((segment, index) => segment !== segments[index]);
    return first < 0 ? projectSegments.length : first;
  };
  // An include may leave a directory with `..` and reenter it by name.
  const reentered = projectSegments.findIndex((segment) => segment !== "" && text.includes(`../${segment}/`));
  const depths = directories.filter(isAbsolute).map((directory) => countCommonSegments(splitPath(directory)));
  const depth = Math.min(reentered < 0 ? projectSegments.length : reentered, ...depths);
  const isNamed = (segment: string): boolean => ['"', "<", "/"].some((before) => text.includes(`${before}${segment}/`));

  return (each) => {
    // The compiler searches the working directory last, which in `files` is the root of the tree.
    if (!isAbsolute(each)) return each;
    const segments = splitPath(resolve(each));
    const anonymizedCount = Math.min(countCommonSegments(segments), projectSegments.length - 1);
    const renamed = segments.map((segment, index) => (index < anonymizedCount && !isNamed(segment) ? "_" : segment));
    // A Windows drive would make the path absolute again.
    return (
      renamed
        .slice(depth)
        .join("/")
        .replace(/^(\w):/, "$1") || "."
    );
  };
}

function formatRelocatedOptions(
  options: BuildOptions,
  includePaths: readonly string[],
  linkPaths: readonly string[],
): string {
  const { defines, version, flags, suppressWarnings, warningsAsErrors } = options;
  const parts = [
    ...defines.map(({ name, value }) =>
      value === undefined ? `-U${name}` : formatBuildOptions({ defines: { [name]: value } }),
    ),
    formatBuildOptions({ includePaths }),
    ...linkPaths.map((path) => `-link "${path}"`),
    version && `-cl-std=CL${(version / 100).toFixed(1)}`,
    ...[...flags].map((flag) => `-cl-${flag}`),
    suppressWarnings && "-w",
    warningsAsErrors && "-Werror",
  ];
  return parts.filter(Boolean).join("\n");
}
