import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { readLaunchFile, rebaseLaunch, runLaunchFrom, saveLaunchFile, saveOutputs } from "../src/node/index.ts";
import { context, getScalars } from "./support.ts";

const directory = mkdtempSync(join(tmpdir(), "ndrange-é "));
afterAll(() => rmSync(directory, { recursive: true }));
const resolvePath = (name) => join(directory, name);
mkdirSync(resolvePath("data"));
for (const [name, text] of Object.entries({
  "k.cl": '#include "k.h"\nkernel void k(global uchar *a, global uchar *b) { b[0] = a[0] + STEP + BASE; }',
  "k.h": "#define STEP 1",
  "ndrange.json": '{ "defines": { "BASE": 10 } }',
  "data/in.bin": "\x01",
  "data/want.bin": "\x0c",
  "run.json": '{ "version": 1, "source": "k.cl" }',
})) {
  writeFileSync(resolvePath(name), text);
}
symlinkSync(resolvePath("data"), resolvePath("linked"));
symlinkSync(resolvePath("k.cl"), resolvePath("soft.bin"));
symlinkSync(resolvePath("ndrange.json"), resolvePath("project.bin"));
linkSync(resolvePath("data/in.bin"), resolvePath("hard.bin"));

const createLaunch = (b, a) => ({
  version: 1,
  source: "k.cl",
  global: [1],
  args: { a: { file: "data\\in.bin", ...a }, b },
});
const runInDirectory = (launch, options) => runLaunchFrom(launch, { folder: directory, context, ...options });

test("a run takes the project's settings, then the launch's, and sees an edited header", async () => {
  const launch = createLaunch([0]);
  expect(getScalars(await runInDirectory(launch), "b")).toEqual([12]);
  expect(getScalars(await runInDirectory({ ...launch, defines: { BASE: 20 } }), "b")).toEqual([22]);
  writeFileSync(resolvePath("k.h"), "#define STEP 2");
  expect(getScalars(await runInDirectory(launch), "b")).toEqual([13]);
  writeFileSync(resolvePath("k.h"), "#define STEP 1");
});

test("outputs are saved whole, create directories, and overwrite earlier outputs", async () => {
  for (const _ of [1, 2]) await saveOutputs(await runInDirectory(createLaunch({ save: "out/new/b.bin" })), directory);
  expect([readdirSync(resolvePath("out/new")), [...readFileSync(resolvePath("out/new/b.bin"))]]).toEqual([
    ["b.bin"],
    [12],
  ]);
});

test.each([
  ...["k.cl", "k.h", "run.json", "ndrange.json", "other.launch.json", "other.cl", "data/want.bin"].map((name) => [
    `raw:${name}`,
    "would overwrite",
  ]),
  ...["./data/../data/in.bin", "linked/in.bin", "soft.bin", "hard.bin", "project.bin"].map((name) => [
    name,
    "would overwrite the input",
  ]),
  ["linked/a.bin", "would overwrite the output of a"],
  ["k.cl", ".cl is not supported"],
  ["raw:data", "it is a directory"],
  ["raw:results/", "is a directory"],
  ["~/b.bin", "~ is not expanded"],
  ["1", 'write "./1"'],
  ["k.cl/b.bin", "cannot write"],
])("saving to %s is refused before the kernel runs", async (save, message) => {
  const launches = vi.spyOn(context.queue, "launch");
  const launch = createLaunch({ save, expect: { file: "data/want.bin" } }, { save: "data/a.bin" });
  await expect(runInDirectory(launch, { launchFile: resolvePath("run.json") })).rejects.toThrow(message);
  expect(launches).not.toHaveBeenCalled();
  launches.mockRestore();
});

test.each([
  ['"a": [1,\n  300]', 4, 3],
  ['"a": { "file": "gone.npy" }', 3, 16],
  ['"c": 1', 3, 1],
])("an error in %j has its location in the launch file", async (args, line, column) => {
  const launchFile = resolvePath("bad.launch.json");
  writeFileSync(launchFile, `{ "version": 1, "source": "k.cl",\n"args": {\n${args} } }`);
  await expect(runInDirectory(readLaunchFile(launchFile), { launchFile })).rejects.toMatchObject({
    file: launchFile,
    line,
    column,
  });
});

test("a launch saved in another directory runs the same", async () => {
  const { launch } = await runInDirectory(createLaunch({ expect: { file: "data/want.bin" } }));
  saveLaunchFile(resolvePath("far/k.launch.json"), rebaseLaunch(launch, directory, resolvePath("far")));
  const { memory } = await runInDirectory(readLaunchFile(resolvePath("far/k.launch.json")), {
    folder: resolvePath("far"),
  });
  expect(memory[1].check).toEqual({});
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(text, "utf16le").swap16()],
])("a launch file in %s keeps its encoding", (_, encode) => {
  const text = (seed) => encode(`\ufeff{ "version": 1, "source": "k.cl", "seed": ${seed} } // café\r\n`);
  writeFileSync(resolvePath("wide.json"), text(1));
  saveLaunchFile(resolvePath("wide.json"), { ...readLaunchFile(resolvePath("wide.json")), seed: 2 });
  expect(readFileSync(resolvePath("wide.json"))).toEqual(text(2));
});

test.each(["k.cl", "k.h", "ndrange.json", "hard.bin", "latin.json"])("a launch is not saved over %s", (name) => {
  writeFileSync(resolvePath("latin.json"), '{ "version": 1, "source": "k.cl" } // café', "latin1");
  const before = readFileSync(resolvePath(name));
  expect(() => saveLaunchFile(resolvePath(name), createLaunch([0]))).toThrow(/would overwrite|cannot update/);
  expect(readFileSync(resolvePath(name))).toEqual(before);
});

test("a launch is not saved as a new project file", () => {
  expect(() => saveLaunchFile(resolvePath("data/ndrange.json"), createLaunch([0]))).toThrow(
    "the name of a project file",
  );
});
