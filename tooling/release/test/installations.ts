import { execFile } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { root } from "../scripts/workspace.ts";

const fixtures = join(import.meta.dirname, "fixtures");
const fastInstallFlags = ["--prefer-offline", "--no-audit", "--no-fund"];

/** A user's environment: this Node, and none of the workspace's tools on `PATH`. */
export function getUserEnvironment() {
  const path = process.env.PATH.split(delimiter).filter((directory) => !directory.includes("node_modules"));
  return { ...process.env, NODE_PATH: "", PATH: [dirname(process.execPath), ...path].join(delimiter) };
}

/** Returns the trimmed stdout. Rejects unless the process exits with status 0. */
export async function runCommand(cwd, command, ...args) {
  const options = { cwd, env: getUserEnvironment() };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

export const getWorkspaceToolPath = (name) => join(root, "node_modules/.bin", name);

function createProject(directory, manifest = {}) {
  mkdirSync(directory, { recursive: true });
  cpSync(fixtures, directory, { recursive: true });
  writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true, type: "module", ...manifest }));
}

async function installWithNpm(directory, specifiers) {
  createProject(directory);
  await runCommand(directory, "npm", "install", ...fastInstallFlags, ...specifiers);
  return directory;
}

export const installFromGit = (directory) => installWithNpm(directory, [`git+${pathToFileURL(root)}`]);

export const installTarballs = (directory, tarballs) =>
  installWithNpm(
    directory,
    tarballs.map(({ path }) => path),
  );

/**
 * `projects` maps each subdirectory to its dependencies. Hoisting is off, so a package resolves only what it declares.
 */
export async function installStrictly(directory, tarballs, projects) {
  for (const [name, dependencies] of Object.entries(projects)) createProject(join(directory, name), { dependencies });
  const overrides = Object.fromEntries(tarballs.map(({ manifest, path }) => [manifest.name, `file:${path}`]));
  const settings = {
    packages: Object.keys(projects),
    overrides,
    hoist: false,
    autoInstallPeers: false,
    allowBuilds: { webgpu: true },
  };
  writeFileSync(join(directory, "pnpm-workspace.yaml"), JSON.stringify(settings));
  await runCommand(directory, getWorkspaceToolPath("pnpm"), "install", "--prefer-offline", "--no-frozen-lockfile");
  return directory;
}
