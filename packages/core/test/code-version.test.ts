import { utimesSync, writeFileSync } from "node:fs";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { expect, test, vi } from "vitest";
import { DiskCache } from "../src/building/disk-cache.ts";

const getPath = createTemporaryDirectory({
  "package.json": JSON.stringify({ dependencies: { "@ndrange/other": "*" } }),
  "dist/platform/jobs.js": "jobs",
  "dist/browser/index.js": "page",
  "node_modules/@ndrange/other/package.json": "{}",
  "node_modules/@ndrange/other/dist/index.js": "old",
});

/** The version as a new process would compute it. */
async function computeVersion() {
  vi.resetModules();
  const { getCodeVersion } = await import("../src/building/code-version.ts");
  return getCodeVersion(getPath("dist/platform/jobs.js"), new DiskCache(getPath("cache")));
}

test("the version depends on the contents of the modules that Node runs, and not on their times", async () => {
  const dependencyPath = getPath("node_modules/@ndrange/other/dist/index.js");
  const version = await computeVersion();
  writeFileSync(getPath("dist/browser/index.js"), "changed");
  expect(await computeVersion()).toBe(version);
  utimesSync(dependencyPath, 1, 1);
  expect(await computeVersion()).toBe(version);
  writeFileSync(dependencyPath, "new");
  expect(await computeVersion()).not.toBe(version);
});
