import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly dependencies?: Readonly<Record<string, string>>;
}

export interface Package {
  readonly directory: string;
  readonly manifest: Manifest;
}

/** `dependent` is the directory of the importing package. */
type PackageResolver = (name: string, dependent: string) => Package | undefined;

export const root: string = fileURLToPath(new URL("../../..", import.meta.url));

export function readPackage(directory: string): Package {
  return { directory, manifest: JSON.parse(readFileSync(join(directory, "package.json"), "utf8")) };
}

export function findPublishedPackages(workspace: string = root): Package[] {
  return ["packages", "apps"]
    .flatMap((parent) => readdirSync(join(workspace, parent)).map((name) => join(workspace, parent, name)))
    .filter((directory) => existsSync(join(directory, "package.json")))
    .map(readPackage)
    .filter(({ manifest }) => !manifest.private);
}

/**
 * The package `name` and its transitive dependencies, in topological order. Packages that `find` cannot resolve are
 * omitted.
 */
export function collectWithDependencies(name: string, find: PackageResolver, dependent = root): Package[] {
  const found = find(name, dependent);
  if (!found) return [];
  const needed = Object.keys(found.manifest.dependencies ?? {}).flatMap((each) =>
    collectWithDependencies(each, find, found.directory),
  );
  return [...new Map([...needed, found].map((each) => [each.manifest.name, each])).values()];
}
