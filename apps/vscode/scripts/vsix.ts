/**
 * Packages the built extension with Dawn for one platform. `--target` selects the platform, and `--out` the output
 * file.
 */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";

/** The directory in the `webgpu` package for each VS Code platform. */
const dawnBuilds: Readonly<Record<string, string>> = {
  "linux-x64": "linux-x64",
  "linux-arm64": "linux-arm64",
  "darwin-x64": "darwin-universal",
  "darwin-arm64": "darwin-universal",
  "win32-x64": "win32-x64",
  "win32-arm64": "win32-arm64",
};

const root = dirname(import.meta.dirname);
const readManifest = (directory: string): Record<string, unknown> =>
  JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));

/** The extension's version is that of the bundled runtime. */
export async function packVsix(packagePath: string, target = `${process.platform}-${process.arch}`): Promise<void> {
  const build = dawnBuilds[target];
  if (!build)
    throw new Error(`Dawn has no build for ${target}. The targets are ${Object.keys(dawnBuilds).join(", ")}.`);
  const stagingDirectory = mkdtempSync(join(tmpdir(), "ndrange-vsix-"));
  const copyPaths = (from: string, to: string, paths: readonly string[]): void => {
    for (const path of paths) cpSync(join(from, path), join(stagingDirectory, to, path), { recursive: true });
  };
  try {
    const { devDependencies, scripts, ...manifest } = readManifest(root);
    const { version } = readManifest(join(root, "node_modules/ndrange"));
    const files = ["dist", "language", "media", "walkthrough"];
    copyPaths(root, "", files);
    copyPaths(join(root, "../.."), "", ["LICENSE"]);
    const dawn = dirname(fileURLToPath(import.meta.resolve("webgpu")));
    copyPaths(dawn, "dist/node_modules/webgpu", ["package.json", "index.js", "LICENSE.md", `dist/${build}`]);
    writeFileSync(
      join(stagingDirectory, "package.json"),
      JSON.stringify({ ...manifest, version, files: [...files, "LICENSE"] }, null, 2),
    );
    // Removes the images, since the extension details page shows only online ones.
    writeFileSync(
      join(stagingDirectory, "README.md"),
      readFileSync(join(root, "README.md"), "utf8").replace(/^!\[.*\n+/gm, ""),
    );
    await createVSIX({ cwd: stagingDirectory, packagePath, target, dependencies: false, allowMissingRepository: true });
  } finally {
    rmSync(stagingDirectory, { recursive: true });
  }
}

if (import.meta.main) {
  const target = { type: "string", default: `${process.platform}-${process.arch}` } as const;
  const { values } = parseArgs({ options: { target, out: { type: "string" } } });
  await packVsix(resolve(values.out ?? `ndrange-${values.target}.vsix`), values.target);
}
