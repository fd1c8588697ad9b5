/**
 * Builds the root's dist/ in a package manager's temporary clone. It is the `ndrange` package, with
 * the packages that it would have installed in dist/node_modules.
 */
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "tsdown";
import { collectWithDependencies, findPublishedPackages, type Package, readPackage, root } from "./workspace.ts";

const dist = join(root, "dist");
const nodeModules = join(root, "node_modules");
const workspace = new Map(findPublishedPackages().map((each) => [each.manifest.name, each]));
const findWorkspacePackage = (name: string): Package | undefined => workspace.get(name);

/**
 * npm does not support `workspace:`, so it installs only the third-party libraries. Workspace packages are linked here.
 */
function installDependencies(packages: readonly Package[]): void {
  const libraries = packages
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !workspace.has(name))
    .map(([name, range]) => `"${name}@${range}"`);
  const flags = "--no-save --no-audit --no-fund --ignore-scripts --include=dev";
  execSync(`npm install ${flags} ${[...new Set(libraries)].join(" ")}`, { cwd: root, stdio: "inherit" });
  mkdirSync(join(nodeModules, "@ndrange"), { recursive: true });
  for (const { directory, manifest } of packages) symlinkSync(directory, join(nodeModules, manifest.name), "junction");
}

/**
 * Uses the package's own configuration, so that the output matches its tarball. Builds in-process to avoid process
 * start-up.
 */
async function buildPackage({ directory }: Package): Promise<void> {
  const packageConfig = join(directory, "tsdown.config.ts");
  const config = existsSync(packageConfig) ? packageConfig : join(root, "tooling/tsdown.config.ts");
  process.chdir(directory);
  await build({ cwd: directory, config, logLevel: "warn" });
}

function findInstalled(name: string, dependent: string): Package {
  const parents = createRequire(join(dependent, "package.json")).resolve.paths(name) ?? [];
  const directory = parents.map((parent) => join(parent, name)).find(existsSync);
  if (!directory) throw new Error(`${name} is not installed`);
  return readPackage(realpathSync(directory));
}

function copyPackage({ directory, manifest }: Package): void {
  const destination = join(dist, "node_modules", manifest.name);
  if (manifest.name === "ndrange") cpSync(join(directory, "dist"), dist, { recursive: true });
  else if (!workspace.has(manifest.name)) cpSync(directory, destination, { recursive: true });
  else
    for (const path of ["package.json", "dist"])
      cpSync(join(directory, path), join(destination, path), { recursive: true });
}

rmSync(dist, { recursive: true, force: true });
if (!existsSync(join(nodeModules, ".pnpm")))
  installDependencies(collectWithDependencies("@ndrange/cli", findWorkspacePackage));
await import("../../../packages/compiler/scripts/embed-library.ts");
for (const each of collectWithDependencies("ndrange", findWorkspacePackage)) await buildPackage(each);
collectWithDependencies(
  "ndrange",
  (name, dependent) => findWorkspacePackage(name) ?? findInstalled(name, dependent),
).forEach(copyPackage);
// Its configuration resolves libraries, so it loads only after they are installed.
const { bundleCommand } = await import("./command.ts");
await bundleCommand(join(dist, "command"));
