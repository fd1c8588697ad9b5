import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createContext } from "ndrange";
import { afterAll, expect, test } from "vitest";
import { Skip } from "../../src/case.ts";
import { loadPiglitCases } from "../../src/piglit/index.ts";

const root = mkdtempSync(join(tmpdir(), "piglit é "));
const directory = join(root, "lib/tests/cl/program/execute");
mkdirSync(directory, { recursive: true });
afterAll(() => rmSync(root, { recursive: true }));

const kernel = "kernel void k(global int *p, int n, local int *l) { *l = n; if (n) p[get_global_id(0)] += *l; }";
const createHeader = (lines) => `[config]
  kernel_name: k
  [test]
  global_size: 2 0 0
  arg_in: 2 buffer int[1] NULL
  ${lines}`;
const additionArguments = "arg_in: 0 buffer int[2] 1 2\narg_in: 1 int 5\narg_out: 0 buffer int[2]";

function loadCase(name, text) {
  writeFileSync(join(directory, name), text);
  return loadPiglitCases(root).find((testCase) => testCase.name === `execute/${name}`);
}

async function runHeader(header, source = kernel) {
  const context = await createContext({ device: "cpu" });
  const running = loadCase("a.cl", `/*!\n${header}\n!*/\n${source}`).run({ context, mode: "quick", note() {} });
  return running.finally(() => context.release());
}

test("correct output passes, and a mismatch names the element", async () => {
  await runHeader(createHeader(`${additionArguments} 6 7`));
  await expect(runHeader(createHeader(`${additionArguments} 6 8`))).rejects.toThrow(
    "argument 0: 1 of 2 values differ: [1] is 7, not 8",
  );
});

test("an output that is never written fails, even where zero is expected", async () => {
  await expect(runHeader(createHeader("arg_in: 1 int 0\narg_out: 0 buffer int[2] 0 0"))).rejects.toThrow("2 of 2");
});

test("expect_build_fail needs a failed build", async () => {
  await runHeader("[config]\nexpect_build_fail: true", "kernel void k() { x; }");
  await expect(runHeader("[config]\nexpect_build_fail: true")).rejects.toThrow("must not");
});

test("groups that are too large, or another vendor's device, mean a skip", async () => {
  await expect(runHeader(createHeader(`local_size: 99999 0 0\n${additionArguments} 6 7`))).rejects.toThrow(Skip);
  await expect(runHeader("[config]\ndevice_regex: ^other$")).rejects.toThrow(Skip);
});

test("a malformed file fails as its own case", async () => {
  await expect(runHeader("[config]\nnonsense")).rejects.toThrow(/a\.cl: line 3: expected a section/);
});

test("a file's requirements determine its area, and its name is independent of the root directory", () => {
  const found = loadCase("b.program_test", "\ufeff[config]\nneed_image_support: 1\n[program source]\n");
  expect(found).toMatchObject({ area: "piglit_optional", requires: ["__opencl_c_images"] });
  expect(loadPiglitCases(directory).map(({ name }) => name)).toContain("execute/b.program_test");
});

test("a directory without tests is an error", () => {
  mkdirSync(join(root, "empty"));
  expect(() => loadPiglitCases(join(root, "empty"))).toThrow("holds no .cl");
  expect(() => loadPiglitCases(join(root, "missing"))).toThrow("is not a directory");
});
