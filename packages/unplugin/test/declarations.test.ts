import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { expect, test } from "vitest";
import { readKernelFile, updateDeclarations } from "../src/declarations/index.ts";

const root = join(import.meta.dirname, "../../..");
const readFixture = (name) => readFileSync(join(import.meta.dirname, "fixture", name));
const resolvePath = createTemporaryDirectory({
  "package.json": '{ "type": "module" }',
  "all.cl": readFixture("all.cl"),
  "use.ts": readFixture("use.ts.txt"),
  "tsconfig.json": JSON.stringify({
    extends: join(root, "tsconfig.base.json"),
    compilerOptions: {
      allowArbitraryExtensions: true,
      isolatedDeclarations: false,
      noEmit: true,
      typeRoots: [join(root, "node_modules/@types")],
    },
    files: ["use.ts", "checked.ts"],
  }),
  "own.cl": "kernel void k() {}",
  "own.d.cl.ts": "export {};",
});

test("tsc accepts valid calls and rejects invalid ones", async () => {
  symlinkSync(join(import.meta.dirname, "../node_modules"), resolvePath("node_modules"), "junction");
  const { built } = readKernelFile(resolvePath("all.cl"), {});
  expect(updateDeclarations(resolvePath("all.cl"), built)).toBe(true);
  const text = readFileSync(resolvePath("all.d.cl.ts"), "utf8");
  // Copy to a `.ts` file, since `skipLibCheck` skips declaration files.
  writeFileSync(resolvePath("checked.ts"), text);
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout, stderr, status } = spawnSync(process.execPath, [tsc, "-p", resolvePath()], { encoding: "utf8" });
  expect({ stdout, stderr, status }).toEqual({ stdout: "", stderr: "", status: 0 });

  expect(text).toContain("args: [function_: string_, in_: number, in__: number, this_: number];");
  writeFileSync(resolvePath("all.d.cl.ts"), text.replaceAll("\n", "\r\n"));
  expect(updateDeclarations(resolvePath("all.cl"), built)).toBe(false);
});

test("a file that something else wrote is kept", async () => {
  const { built } = readKernelFile(resolvePath("own.cl"), {});
  expect(() => updateDeclarations(resolvePath("own.cl"), built)).toThrow("own.d.cl.ts was not written by ndrange");
  expect(readFileSync(resolvePath("own.d.cl.ts"), "utf8")).toBe("export {};");
});
