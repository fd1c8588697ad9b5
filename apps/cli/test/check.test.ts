import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findProject } from "@ndrange/launch/project";
import { targetChoices } from "ndrange/target-names";
import { afterAll, expect, test } from "vitest";
import { cliEntryArguments } from "./entry.ts";

const directory = mkdtempSync(join(tmpdir(), "ndrange-"));
afterAll(() => rmSync(directory, { recursive: true }));
function writeTestFile(name, text) {
  mkdirSync(dirname(join(directory, name)), { recursive: true });
  writeFileSync(join(directory, name), text);
}
const tile = "kernel void k(global float *x) { local float t[SIZE]; t[get_local_id(0)] = 1; x[0] = t[1]; }";
for (const [name, text] of Object.entries({
  "a (é)/ndrange.json": `{ // shared
    "target": "webgpu-minimum", "includePaths": ["inc"], "defines": { "N": 64 },
    "overrides": [{ "files": "big", "defines": { "N": 8192 } }], }`,
  "a (é)/inc/size.h": Buffer.from("\ufeff#define SIZE N\r\n", "utf16le"),
  "a (é)/small.cl": `#include <size.h>\n${tile}`,
  "a (é)/big/large.cl": `#include <size.h>\n${tile}`,
  "a (é)/node_modules/other.cl": "not a kernel",
  "broken/ndrange.json": '{\n  "defnes": {}\n}',
  "broken/one.cl": "",
  "broken/two.cl": "",
  "barrier.cl": "kernel void k() {\n  if (get_local_id(0) < 4) barrier(CLK_LOCAL_MEM_FENCE);\n}",
  "bad.cl": "kernel void k(global int *x) {\n  x[0] = yy;\n}",
  "gather.cl":
    "kernel void k(global int *x, global int *y) {\n  int i = get_global_id(0);\n  y[i] = x[8 * i] * x[8 * i] + i;\n}",
  "empty/notes.txt": "",
})) {
  writeTestFile(name, text);
}

function runCli(...args) {
  const options = { cwd: directory, encoding: "utf8", timeout: 50_000 };
  return spawnSync(process.execPath, [...cliEntryArguments, ...args], options);
}

test("a directory is checked with its project's settings, and a kernel over the limit fails the report", () => {
  const { status, stdout, stderr } = runCli("check", "a (é)", "--local-memory");
  expect(stdout).toMatch(/large.cl:2:\d+: k: local 32.0 KiB \/ 16 KiB.*small.cl:2:\d+: k: local 256 B/s);
  expect(stderr).toMatch(/large.cl:2:\d+: warning: .* the WebGPU minimum target.*1 warning generated.\n$/s);
  expect(status).toBe(1);
});

test("--explain names the gathers", () => {
  expect(runCli("check", "gather.cl", "--explain").stdout.split("\n")).toEqual([
    "gather.cl:1:13: k: on cpu it runs 16 neighbours along axis 0 in the lanes of vectors",
    "  gather.cl:3:10: the load of 'x' is a gather: neighbours' addresses lie 32 bytes apart",
    "",
  ]);
});

test("a JSON file is not taken for a kernel", () => {
  const { status, stderr } = runCli("check", "broken/ndrange.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("is JSON, not OpenCL C")]);
});

test("flags override the project's settings", () => {
  const flags = ["-D", "N=4", "--target", "cpu", "--json"];
  const { status, stdout } = runCli("check", "a (é)/big/large.cl", "a (é)/big", ...flags);
  expect(JSON.parse(stdout).files).toMatchObject([{ target: "cpu", diagnostics: [], localMemory: [{ size: 16 }] }]);
  expect(status).toBe(0);
});

test("a kernel author's warning does not fail the check", () => {
  const stderr = expect.stringMatching(/^barrier.cl:2:28: warning: .*barrier/);
  expect(runCli("check", "barrier.cl")).toMatchObject({ status: 0, stdout: "", stderr });
});

test("JSON includes every error, and a bad project file is printed once", () => {
  const { status, stdout, stderr } = runCli("check", "bad.cl", "broken", "empty", "--json");
  const project = { file: expect.stringMatching(/ndrange.json$/), line: 2, column: 3 };
  expect(JSON.parse(stdout).files.flatMap(({ diagnostics }) => diagnostics)).toMatchObject([
    { severity: "error", file: "bad.cl", line: 2, column: 10, endLine: 2, endColumn: 12 },
    { message: 'unknown key "defnes"; did you mean "defines"?', ...project },
    project,
    { message: "empty holds no .cl file" },
  ]);
  expect(stderr.match(/ndrange.json:2:3/g)).toHaveLength(1);
  expect(status).toBe(2);
});

test("a project file can name each of the editor's targets", () => {
  for (const { name } of targetChoices) {
    writeTestFile("targets/ndrange.json", JSON.stringify({ target: name }));
    expect(findProject(join(directory, "targets/k.cl")).target).toBe(name);
  }
});

test("--version prints the package's version", () => {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../package.json"), "utf8"));
  expect(runCli("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test.each([
  ["cpu", "check-stores", /^; cpu-work-item: check-stores\n.*check .*"store outside global memory 'y'"/s],
  ["webgpu-minimum", "guard-remainder", /^; webgpu: guard-remainder\n.*procedure k\(\) \{.*if %/s],
])("--dump-ir on %s prints the IR after %s, and after no other pass", (target, pass, expected) => {
  const { status, stdout } = runCli("check", "gather.cl", "--target", target, "--dump-ir", pass);
  expect(stdout).toMatch(expected);
  expect(stdout.match(/^; /gm)).toHaveLength(1);
  expect(status).toBe(0);
});

test.each([
  ["avx2", /vpmulld\.32/],
  ["avx512", /vpmulld\.64/],
  ["neon", /ld1|ldr/],
])("--dump-ir reaches the machine instructions of %s", (instructionSet, expected) => {
  const { stdout } = runCli(
    "check",
    "gather.cl",
    "--dump-ir",
    "allocate-registers",
    "--instruction-set",
    instructionSet,
  );
  expect(stdout).toMatch(/^; cpu-native: allocate-registers\n/);
  expect(stdout).toMatch(expected);
});

test("--dump-ir all prints every pass, and --time-passes times each", () => {
  const { stdout } = runCli("check", "gather.cl", "--dump-ir", "all", "--time-passes");
  expect(stdout).toMatch(
    /^; generic: lower\n.*; cpu-gang: simplify, after assign-addresses\n.*; cpu-vector: legalize\n/s,
  );
  expect(stdout).toMatch(/^ *[\d.]+ ms +1 run +generic +inline-calls$/m);
});

test("--dump-ir with an unknown name lists the passes", () => {
  const { status, stdout, stderr } = runCli("check", "gather.cl", "--dump-ir", "unknown");
  expect(stderr).toMatch(/no pass "unknown".*\n {2}generic: lower, inline-calls, .*\n {2}cpu-gang: .*coarsen-threads/s);
  expect([status, stdout]).toEqual([2, ""]);
});

test("--dump-ir reports a source's errors, and rejects the check device", () => {
  writeTestFile("undeclared.cl", "kernel void k(global int *p) { *p = z; }");
  const failure = { status: 1, stdout: "", stderr: expect.stringContaining("undeclared identifier") };
  expect(runCli("check", "undeclared.cl", "--dump-ir", "all")).toMatchObject(failure);
  const rejection = { status: 2, stderr: expect.stringContaining("runs no passes") };
  expect(runCli("check", "gather.cl", "-d", "check", "--dump-ir", "all")).toMatchObject(rejection);
});

test.each(["opencl", "opencl:1", "abacus"])("--device %s is rejected with the list of targets", (name) => {
  const rejection = { status: 2, stderr: expect.stringContaining("Allowed choices are portable, cpu, webgpu") };
  expect(runCli("check", "any.cl", "-d", name)).toMatchObject(rejection);
});
