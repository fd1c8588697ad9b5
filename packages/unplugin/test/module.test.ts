import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { renderDiagnostics } from "@ndrange/compiler";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { buildSource, createContext, structsOf } from "ndrange";
import { expect, test } from "vitest";
import { readKernelFile } from "../src/declarations/index.ts";

const createStoreKernel = (value) => `kernel void k(global int *x) { x[0] = ${value}; }`;
const resolvePath = createTemporaryDirectory({
  "private/app (é)/ndrange.json": JSON.stringify({
    includePaths: ["include", "../../sdk"],
    defines: { N: 1, "TWICE(x)": "(2 * (x))" },
    options: "-Werror -cl-std=CL2.0 -I extra",
  }),
  "private/app (é)/src/main.cl": `#include <device.h>
#include "once.h"
#include <sdk.h>
#ifdef LATER
#include "later.h"
#else
#define ADDED 0
#endif
${createStoreKernel("TWICE(N) + DEVICE + SDK + ADDED + once()")}`,
  "private/app (é)/src/once.h": "#pragma once\nint once(void) { return 1000; }",
  "private/app (é)/include/device.h": `#include "../../app (é)/src/once.h"
#ifdef cl_khr_fp64
#define HEADER "wide.h"
#else
#define HEADER "narrow.h"
#endif
#include HEADER`,
  "private/app (é)/include/wide.h": Buffer.from("\ufeff#define DEVICE 10\r\n", "utf16le"),
  "private/app (é)/include/narrow.h": "#define DEVICE 20",
  "private/app (é)/extra/later.h": '#include "deeper.h"',
  "private/app (é)/extra/deeper.h": "#define ADDED 10000",
  "sdk/sdk.h": "#define SDK 100",
  "plain/k.cl": `typedef struct { char a; int b; } S;\n${createStoreKernel("S_VALUE")}`,
  "plain/absolute.cl": "",
  "linked/ndrange.json": JSON.stringify({ includePaths: ["lib"], options: "-link seven.cl" }),
  "linked/k.cl": `int seven(void);\n${createStoreKernel("seven()")}`,
  "linked/lib/seven.cl": "int seven(void) { return 7; }",
});
const context = await createContext({ device: "check" });

async function runModule(module, options) {
  const program = await context.buildProgram(module, options);
  const x = context.createBuffer({ size: 4 });
  context.queue.launch(program.kernel("k"), { global: [1], args: [x] });
  return (await context.queue.read(x, Int32Array))[0];
}

test("a module holds all that any device or option includes, and no path of this machine", async () => {
  const { built, diagnostics } = readKernelFile(resolvePath("private/app (é)/src/main.cl"), {});
  expect(renderDiagnostics(diagnostics)).toBe("");
  const json = JSON.stringify(built.module);
  expect(json).not.toContain(basename(resolvePath()));
  expect(json).not.toContain("private");
  const module = JSON.parse(json);
  expect(await runModule(module)).toBe(1112);
  expect(await runModule(module, { options: "-D N=2 -D LATER" })).toBe(11114);
  const narrow = { name: "narrow", extensions: [] };
  expect(buildSource(module.source, narrow, module).kernels).toHaveLength(1);
});

test("a file with no project or header has its bare name, and takes the plugin's settings", async () => {
  const { built } = readKernelFile(resolvePath("plain/k.cl"), { defines: { S_VALUE: "1 + 2" } });
  expect(built.module).toMatchObject({ name: "k.cl", files: {} });
  expect(await runModule(built.module)).toBe(3);
  expect(structsOf(structuredClone(built.module)).S.pack([{ a: -1, b: 2 }])).toEqual(
    Uint8Array.of(255, 0, 0, 0, 2, 0, 0, 0),
  );
});

test("a module reads the disk only when further options name a directory", async () => {
  const module = { source: `#include <sdk.h>\n${createStoreKernel("SDK")}`, name: "k.cl", files: {}, layouts: {} };
  const options = `-I "${resolvePath("sdk")}"`;
  await expect(runModule({ ...module, options })).rejects.toThrow("'sdk.h' file not found");
  expect(await runModule({ ...module, options: "" }, { options })).toBe(100);
  await expect(runModule({ ...module, options }, { option: "" })).rejects.toThrow('there is no option "option"');
});

test("an absolute include is rejected when bundling", async () => {
  writeFileSync(
    resolvePath("plain/absolute.cl"),
    `#include "${resolvePath("sdk/sdk.h")}"\n${createStoreKernel("SDK")}`,
  );
  const { built, diagnostics } = readKernelFile(resolvePath("plain/absolute.cl"), {});
  expect(built).toBeUndefined();
  expect(renderDiagnostics(diagnostics)).toMatch(/absolute\.cl:1:10: error.*name them by relative paths/s);
});

test("a module has the sources that its project links", async () => {
  const { built } = readKernelFile(resolvePath("linked/k.cl"), {});
  expect(await runModule(built.module)).toBe(7);
});
