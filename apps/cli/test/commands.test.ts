import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const directory = mkdtempSync(join(tmpdir(), "ndrange-"));
afterAll(() => rmSync(directory, { recursive: true }));
mkdirSync(join(directory, "café's kernels"));
for (const [name, text] of Object.entries({
  "café's kernels/add.cl":
    '\ufeff#include "add.h"\r\nkernel void add(global int *x, int by) { ADD; }\r\nkernel void idle() {}',
  "café's kernels/add.h": "#define ADD x[get_global_id(0)] += by * (TIMES)",
  "wide.cl": Buffer.from('\ufeffkernel void k() { printf("café\\n"); }', "utf16le"),
  "hello.cl": 'kernel void k() { printf("item %u\\n", get_global_id(0)); }',
  "image.cl": `kernel void k(read_only image2d_t from, write_only image2d_t to, sampler_t how) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(to, p, convert_uint4(100 * read_imagef(from, how, convert_float2(p) + (float2)(1, 0.5f))));
  }`,
  "race.cl": "\ufeffkernel void k(global int *x) {\r\n  x[0] = get_global_id(0);\r\n}",
  "unset.cl": '#line 70 "gone.cl"\nkernel void k(global int *x) { int y; x[get_global_id(0)] = y; }',
  "strided.cl": "kernel void k(global int *x) {\n  x[32 * get_global_id(0)] = 1;\n}",
  "bad.cl": "kernel void k(global int *x) {\n  x[0] = y;\n  x[1] = z;\n}",
  "atomic64.cl": "kernel void k(global long *x) { atom_inc(x); }",
})) {
  writeFileSync(join(directory, name), text);
}
const addArguments = ["café's kernels/add.cl", "-D", "TIMES=1 + 1"];

function runCli(...args) {
  const main = join(import.meta.dirname, "../src/index.ts");
  const options = { cwd: directory, encoding: "utf8", timeout: 50_000 };
  return spawnSync(process.execPath, ["--conditions=ndrange-source", main, ...args], options);
}

test("devices lists every backend", () => {
  const sections = runCli("devices").stdout.split("\n\n");
  expect(sections.map((section) => section.split(" ")[0]).sort()).toEqual(["check", "cpu", "opencl", "webgpu"]);
  for (const section of sections) expect(section).toMatch(/cure|local memory/);
});

test("cts runs on the instruction set that devices names", () => {
  const [, instructionSet] = runCli("devices").stdout.match(/instruction set +(\w+)(?: \(also .*wasm\)|, because )/);
  const { status, stdout } = runCli("cts", "-d", "cpu", "-f", "^basic/goto$", "--instruction-set", instructionSet);
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining(`, ${instructionSet}), quick`) });
});

test.for([["run", "hello.cl"], ["tune", "hello.cl"], ["cts"]])("%s refuses an unavailable instruction set", (args) => {
  const missing = process.arch === "arm64" ? "avx2" : "neon";
  const { status, stderr } = runCli(...args, "-d", "cpu", "--instruction-set", missing);
  expect(stderr).toContain(`instructionSet "${missing}" is unavailable`);
  expect(status).toBeGreaterThan(0);
});

test("run reads a file saved as UTF-16", () => {
  expect(runCli("run", "wide.cl", "--device", "cpu", "--global", "1").stdout).toContain("café\n");
});

test("check is silent about a clean file", () => {
  expect(runCli("check", ...addArguments)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("check reports every error of every file, past one that is missing", () => {
  const { status, stderr } = runCli("check", "missing.cl", "bad.cl");
  expect(stderr).toMatch(/cannot read missing.cl.*bad.cl:2:10: error: .*\^.*bad.cl:3:10.*2 errors generated/s);
  expect(status).toBe(2);
});

test("check follows the device's extensions", () => {
  expect(["cpu", "webgpu", "check"].map((device) => runCli("check", "atomic64.cl", "--device", device).status)).toEqual(
    [0, 1, 0],
  );
});

test("run prints its arguments, the results of one launch, and times", () => {
  const { status, stdout } = runCli("run", ...addArguments, "--kernel", "add", "--device", "cpu", "--arg", "x=1,2,3");
  expect(stdout).toMatch(/global 3,.*by +int +4\n.*x +9, 10, 11\n.*build +[\d.]+ ms.*kernel +[\d.]+ ms/s);
  expect(status).toBe(0);
});

test("run makes images of the launch's size, in the formats that the source uses", () => {
  const { stdout } = runCli("run", "image.cl", "-d", "cpu", "-a", "from=3x2:R:iota", "-a", "to=R", "-a", "how=linear");
  expect(stdout).toMatch(/global 3 x 2.*3 x 2, R FLOAT.*3 x 2, R UNSIGNED_INT32.*to +50, 150, 200, 350, 450, 500/s);
});

test.each([
  [["image.cl", "--arg", "from=64"], 2, "from takes its size as width x height"],
  [["bad.cl"], 1, "bad.cl:2:10: error"],
  [addArguments, 2, "give --kernel one of add, idle"],
  [[...addArguments, "-k", "add", "--arg", "by=0.5"], 1, "(int by) is 0.5"],
  [[...addArguments, "-k", "add", "--arg", "x=zeros:2", "--global", "64"], 1, "add.cl:2"],
  [[...addArguments, "--global", "many"], 2, "one to three whole numbers"],
  [[...addArguments, "--options", "-O9"], 2, "unknown build option"],
])("run %j exits with %i", (args, expected, message) => {
  const { status, stderr } = runCli("run", "--device", "cpu", ...args);
  expect(stderr).toContain(message);
  expect(status).toBe(expected);
});

test.each([
  ["race.cl", 1, /^race.cl:2:3: error: .*\[data-race\]\n {4}2 \| {3}x\[0\].*\n {6}\| {3}\^\n.*note: the other access/],
  ["unset.cl", 1, /^gone.cl:70:\d+: error: .*\[uninitialised\].*note: 'y' is declared here.*1 error generated.\n$/s],
  ["strided.cl", 0, /^strided.cl:2:3: warning: .*\[uncoalesced\].*\^\n1 warning generated.\n$/s],
])("run %s on check shows its finding, and exits with %i", (file, status, pattern) => {
  const result = runCli("run", file, "--device", "check", "--global", "64", "--local", "32");
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(pattern) });
});

test("cts runs the chosen cases and saves both reports", () => {
  const { status, stdout } = runCli("cts", "-d", "cpu", "-f", "^basic/goto$", "--json", "r.json", "--junit", "r.xml");
  expect([status, stdout]).toEqual([0, expect.stringContaining("1/1 pass basic/goto")]);
  expect(JSON.parse(readFileSync(join(directory, "r.json"), "utf8")).counts.pass).toBe(1);
  expect(readFileSync(join(directory, "r.xml"), "utf8")).toContain('classname="cpu.basic" name="goto"');
});

test.each([
  [["-f", "none such"], "no case matches"],
  [["-f", "("], "Invalid regular expression"],
  [["--json", "missing/r.json"], "cannot write missing/r.json"],
  [["--piglit", "missing"], "missing is not a directory"],
])("cts %j is rejected before anything runs", (flags, message) => {
  const { status, stdout, stderr } = runCli("cts", ...flags);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

test("run shows what the first launch prints, and no more", () => {
  const { stdout, stderr } = runCli("run", "hello.cl", "--device", "cpu", "--global", "2");
  expect(stdout.match(/Output|item.*/g)).toEqual(["Output", "item 0", "item 1"]);
  expect(stdout).toMatch(/Times\n +build .*\n +upload .*\n +first launch .*\n +kernel .*\n +download /);
  expect(stderr).toBe("");
});
