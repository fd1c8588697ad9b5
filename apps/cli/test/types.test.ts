import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliEntryArguments } from "./entry.ts";

const resolvePath = createTemporaryDirectory({
  "good/k.cl": "kernel void k(T x) {}",
  "mixed/bad.cl": "kernel void k(T x) { yy; }",
  "mixed/fine.cl": "kernel void k() {}",
  "mixed/own.cl": "",
  "mixed/own.d.cl.ts": "export {};",
  "live/k.cl": '#include "../k.h"\nkernel void k(T x) {}',
  "k.h": "#define T int",
});
const runTypes = (...args) =>
  spawnSync(process.execPath, [...cliEntryArguments, "types", ...args], { cwd: resolvePath(), encoding: "utf8" });
const readTestFile = (name) => readFileSync(resolvePath(name), "utf8");

test("it writes declarations, and --check notices when they are out of date", () => {
  expect(runTypes("good", "-DT=long")).toMatchObject({ status: 0, stdout: expect.stringContaining("k.d.cl.ts") });
  expect(runTypes("good", "-DT=long", "--check")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(runTypes("good", "-DT=int", "--check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("out of date"),
  });
  expect(readTestFile("good/k.d.cl.ts")).toContain("args: [x: bigint]");
});

test("a bad source or a file of the user's does not stop the others", () => {
  const { status, stderr } = runTypes("mixed", "-DT=int");
  expect(status).toBe(2);
  expect(stderr).toMatch(/bad\.cl:1:22: error.*own\.d\.cl\.ts was not written by ndrange/s);
  expect(["bad", "fine"].map((name) => existsSync(resolvePath(`mixed/${name}.d.cl.ts`)))).toEqual([false, true]);
  expect(readTestFile("mixed/own.d.cl.ts")).toBe("export {};");
});

test("--watch follows headers and new files", async () => {
  const child = spawn(process.execPath, [...cliEntryArguments, "types", "live", "--watch"], {
    cwd: resolvePath(),
    stdio: "ignore",
  });
  onTestFinished(() => void child.kill());
  const waitUntil = (check) => vi.waitFor(check, { timeout: 30_000, interval: 300 });
  await waitUntil(() => expect(readTestFile("live/k.d.cl.ts")).toContain("x: number"));
  writeFileSync(resolvePath("live/new.cl"), "kernel void added() {}");
  await waitUntil(() => expect(readTestFile("live/new.d.cl.ts")).toContain("added"));
  // Nothing signals that the header's watcher has started, so the write is repeated.
  await waitUntil(() => {
    writeFileSync(resolvePath("k.h"), "#define T long");
    expect(readTestFile("live/k.d.cl.ts")).toContain("x: bigint");
  });
});
