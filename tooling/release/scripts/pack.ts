import { exec } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { findPublishedPackages, type Package } from "./workspace.ts";

export interface Tarball extends Package {
  readonly path: string;
}

/** Packs each published package of a built workspace into the directory `destination`. */
export async function packWorkspace(workspace: string, destination: string): Promise<Tarball[]> {
  const packages = findPublishedPackages(workspace);
  const filters = packages.map(({ directory }) => `--filter "./${relative(workspace, directory)}"`).join(" ");
  await promisify(exec)(`pnpm ${filters} pack --pack-destination "${destination}"`, { cwd: workspace });
  return packages.map((each) => {
    const { name, version } = each.manifest;
    return { ...each, path: join(destination, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`) };
  });
}

/** publint's errors and warnings. */
export async function lintTarball({ path }: Tarball): Promise<string[]> {
  const { buffer } = new Uint8Array(await readFile(path));
  const { messages, pkg } = await publint({ pack: { tarball: buffer }, level: "warning" });
  return messages.map((message) => `${pkg.name}: ${formatMessage(message, pkg, { color: false })}`);
}
