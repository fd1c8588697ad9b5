import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { basename, dirname, join } from "node:path";

/** Copies a built package and its required dependencies, resolved from `importer`, into `nodeModules`. */
export function copyPackage(name: string, importer: string, nodeModules: string): void {
  const destination = join(nodeModules, name);
  if (existsSync(destination)) return;
  const found = findPackageJSON(name, importer);
  if (!found) throw new Error(`${name} is not installed`);
  const manifest = realpathSync(found);
  cpSync(dirname(manifest), destination, {
    recursive: true,
    filter: (path) => !["node_modules", "test", ".turbo"].includes(basename(path)),
  });
  const { dependencies = {} } = JSON.parse(readFileSync(manifest, "utf8"));
  for (const dependency of Object.keys(dependencies)) copyPackage(dependency, manifest, nodeModules);
}
