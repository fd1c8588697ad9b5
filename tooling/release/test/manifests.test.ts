import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findPublishedPackages, readPackage, root } from "../scripts/workspace.ts";

const packages = findPublishedPackages();
const readManifest = (directory) => readPackage(join(root, directory)).manifest;

test("the published packages are versioned together", () => {
  const { fixed } = JSON.parse(readFileSync(join(root, ".changeset/config.json"), "utf8"));
  expect(fixed).toEqual([packages.map(({ manifest }) => manifest.name).toSorted()]);
});

test("the git package has the subpaths of ndrange, and the same Dawn", () => {
  const { exports, optionalDependencies } = readManifest(".");
  expect(readManifest("packages/ndrange").exports).toMatchObject(exports);
  expect(Object.keys(exports)).toEqual(Object.keys(readManifest("packages/ndrange").exports));
  expect(optionalDependencies).toEqual(readManifest("packages/backend-webgpu").optionalDependencies);
});

test.each(packages)("$manifest.name has keywords, and imports each of its dependencies", ({ directory, manifest }) => {
  expect(manifest.keywords).toContain("opencl");
  // The command line is bundled into ndrange.
  const directories = manifest.name === "ndrange" ? [directory, join(root, "apps/cli")] : [directory];
  const sources = directories.flatMap((each) => globSync("src/**/*.ts", { cwd: each }).map((path) => join(each, path)));
  const text = sources.map((path) => readFileSync(path, "utf8")).join("");
  const isImported = (name) => new RegExp(`(from |import[ (])"${name}["/]`).test(text);
  expect(Object.keys(manifest.dependencies).filter((name) => !isImported(name))).toEqual([]);
});
