import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseBuildOptions } from "@ndrange/compiler";
import * as fc from "fast-check";
import { createContext } from "ndrange";
import { afterAll, expect, test } from "vitest";
import { buildOptionsFor, findProject, readText } from "../src/project/index.ts";
import { formatBuildOptions } from "../src/project/options.ts";

const root = mkdtempSync(join(tmpdir(), "ndrange-"));
afterAll(() => rmSync(root, { recursive: true }));

function createDirectory(files) {
  const directory = mkdtempSync(join(root, "café's\u3000kernels "));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return directory;
}

const encodings = {
  "UTF-8": (text) => text,
  "UTF-8 with a mark": (text) => `\ufeff${text}`,
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

test.each(Object.entries(encodings))("a project, a kernel and a header saved as %s build", async (_name, encode) => {
  const directory = createDirectory({
    "ndrange.json": encode('{ "defines": { "TWO": 2.0, "N": 1 }, "includePaths": [".\\\\é"] }'),
    "é/half.h": encode("#define HALF (1 / TWO)\r\n"),
    "src/k.cl": encode("#include <half.h>\r\nkernel void k(global float *x) { x[0] = N + HALF; }"),
  });
  const path = join(directory, "src/k.cl");
  const context = await createContext({ device: "cpu" });
  const program = await context.buildProgram(readText(path), buildOptionsFor(path, { defines: { N: 3 } }));
  const x = context.createBuffer({ size: 4 });
  context.queue.launch(program.kernel("k"), { global: [1], args: [x] });
  expect([program.buildLog, ...(await context.queue.read(x, Float32Array))]).toEqual(["", 3.5]);
  context.release();
});

test("the nearest project file counts, and there may be none", () => {
  const directory = createDirectory({ "a/ndrange.json": '{ "target": "cpu" }', "a/b/ndrange.json": "{}" });
  expect(findProject(join(directory, "a/c/k.cl"))?.target).toBe("cpu");
  expect(findProject(join(directory, "a/b/k.cl"))).toMatchObject({
    path: join(directory, "a/b/ndrange.json"),
    target: undefined,
  });
  expect(findProject(join(directory, "k.cl"))).toBeUndefined();
});

test("overrides, the extra settings and the file's directory follow the project's, in order", () => {
  const overrides = [
    { files: "*.cl", defines: { A: 2 }, options: "-w", target: "webgpu" },
    { files: "other.cl", defines: { A: 3 } },
  ];
  const project = { defines: { A: 1, B: 1 }, includePaths: ["one"], options: "-cl-std=CL2.0", overrides };
  const directory = createDirectory({ "ndrange.json": JSON.stringify(project) });
  const path = join(directory, "src/k.cl");
  expect(findProject(path)).toMatchObject({ target: "webgpu", defines: { A: 2, B: 1 } });
  expect(parseBuildOptions(buildOptionsFor(path, { includePaths: ["two"] }).options)).toMatchObject({
    includePaths: [join(directory, "one"), "two", join(directory, "src")],
    version: 200,
    suppressWarnings: true,
  });
});

test("a -I among the options is relative to the project file", () => {
  const directory = createDirectory({ "ndrange.json": '{ "options": "-I inc" }' });
  expect(findProject(join(directory, "k.cl")).includePaths).toEqual([join(directory, "inc")]);
});

test.each([
  ["k.cl", true],
  ["src", true],
  ["old/", true],
  ["./src/old/*.cl", true],
  ["src\\old\\k.cl", true],
  ["src/**/{j,k}.cl", true],
  ["src/*.cl", false],
  ["/k.cl", false],
  ["!new", true],
  [["*.cl", "!old"], false],
  [["*.cl", "!old", "k.*"], true],
])("whether %j matches src/old/k.cl is %s", (files, expected) => {
  const directory = createDirectory({ "ndrange.json": JSON.stringify({ overrides: [{ files }] }) });
  expect(findProject(join(directory, "src/old/k.cl")).overrides.length === 1).toBe(expected);
});

test("a glob matches either spelling of an accent, and takes brackets and plus signs as they are", () => {
  const directory = createDirectory({ "ndrange.json": '{ "overrides": [{ "files": "c++ (2)/caf\u00e9*" }] }' });
  expect(findProject(join(directory, "c++ (2)/cafe\u0301.cl")).overrides).toHaveLength(1);
});

test.each([
  ['{\n "overrides": [{ "files": "x", "options": "-O9" }] }', 2, 43, "unknown build option '-O9'"],
  ['{ "overrides": [{ "files": "*a*a*a*a*a*a*b" }] }', 1, 28, expect.stringContaining("at most 6 of * and {")],
  ['{\n "define": {} }', 2, 2, 'unknown key "define"; did you mean "defines"?'],
  [Buffer.from('{ "includePaths": ["é"] }', "latin1"), 1, 20, expect.stringContaining("must be saved as UTF-8")],
])("%s is rejected with its location", (text, line, column, reason) => {
  const directory = createDirectory({ "ndrange.json": text });
  const error = expect.objectContaining({ file: join(directory, "ndrange.json"), line, column, reason });
  expect(() => findProject(join(directory, "k.cl"))).toThrow(error);
});

test("any value and any directory reach the compiler unchanged", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a-=\\\"' \t\u00a0é"), minLength: 1 });
  await fc.assert(
    fc.property(text, text, (value, directory) => {
      expect(parseBuildOptions(formatBuildOptions({ defines: { A: value }, includePaths: [directory] }))).toMatchObject(
        {
          defines: [{ name: "A", value }],
          includePaths: [directory],
        },
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});
