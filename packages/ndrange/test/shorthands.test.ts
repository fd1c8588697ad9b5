import { inspect } from "node:util";
import { afterAll, expect, test } from "vitest";
import { createCommandBuffer, createContext } from "../src/index.ts";

const context = await createContext({ device: "check" });
afterAll(() => context.release());
const { queue } = context;
const kernel = context
  .buildProgramSync("kernel void add(global float *x, float step) { x[get_global_id(0)] += step; }")
  .kernel("add");

test("a launch takes numbers for sizes and arguments by name, also in a command buffer", async () => {
  using x = context.createBuffer({ size: 16 });
  queue.launch(kernel, { global: 2, local: 1, offset: 1, args: { step: 2, x } });
  using commands = createCommandBuffer(context);
  const recorded = commands.launch(kernel, { global: 2, args: { x, step: 1 } });
  commands.finalize();
  recorded.update({ step: 5 });
  commands.replay();
  expect([...(await queue.read(x, Float32Array))]).toEqual([5, 7, 2, 0]);
});

test("a missing or unknown argument name is an error", () => {
  expect(() => queue.launch(kernel, { global: 1, args: { x: null } })).toThrow('args lacks "step"');
  expect(() => queue.launch(kernel, { global: 1, args: { x: null, stp: 1 } })).toThrow(
    'there is no parameter "stp"; the kernel takes (x, step)',
  );
});

test("a buffer of floats of another width is an error, unless it was created from bytes", () => {
  const doubles = Float64Array.of(1, 2);
  const launchWith = (x) => queue.launch(kernel, { global: 1, args: [x, 1] });
  const buffer = context.createBuffer({ data: doubles });
  expect(() => launchWith(buffer)).toThrow("(global float *x) is a buffer that was created from double values");
  expect(() => launchWith(buffer.subBuffer({ offset: 8 }))).toThrow("created from double values");
  expect(() => launchWith(context.createBuffer({ data: doubles.buffer }))).not.toThrow();
});

test("defines keep spaces and quotes, and a boolean is 1 or 0", async () => {
  const source = String.raw`kernel void k(global T *p) { p[0] = N; p[1] = ON + OFF; p[2] = sizeof(TEXT); p[3] = TWICE('\''); }`;
  const defines = { T: "unsigned int", N: 4, ON: true, OFF: false, TEXT: String.raw`"a \"b"`, "TWICE(x)": "2 * x" };
  const program = await context.buildProgram(source, { defines });
  using p = context.createBuffer({ size: 16 });
  queue.launch(program.kernel("k"), { global: 1, args: { p } });
  expect([...(await queue.read(p, Uint32Array))]).toEqual([4, 1, 5, 78]);
  await expect(context.buildProgram(source, { defines: { T: [] } })).rejects.toThrow("defines.T is []");
});

test("a define may have several lines, or a number above every integer", async () => {
  const source = "kernel void k(global float *p) { p[0] = SUM; p[1] = LARGE; }";
  const defines = { SUM: '1 // first\n + 2 \\\n + sizeof("//")', LARGE: 2 ** 66 };
  using p = context.createBuffer({ size: 8 });
  queue.launch((await context.buildProgram(source, { defines })).kernel("k"), { global: 1, args: [p] });
  expect([...(await queue.read(p, Float32Array))]).toEqual([6, 2 ** 66]);
  await expect(context.buildProgram(source, { defines: { SUM: "1\\" } })).rejects.toThrow("end in a backslash");
  await expect(context.buildProgram(source, { defines: { SUM: "1 /* 2" } })).rejects.toThrow("unterminated /* comment");
  await expect(context.buildProgram(source, { defines: new Map() })).rejects.toThrow("defines is a Map");
});

test("a path for a source, a missing header and a misspelled launch option name their fix", async () => {
  await expect(context.buildProgram("./my kernels/blur.cl")).rejects.toThrow("the text of the file, not its path");
  expect((await context.buildProgram("// blur.cl")).kernelNames).toEqual([]);
  await expect(context.buildProgram('#include "a.h"')).rejects.toThrow(/not found.*note: pass its text in files/s);
  await expect(context.buildProgram('#include "a.h"', { files: {} })).rejects.toThrow(/not found(?!.*note:)/s);
  const kernel = (await context.buildProgram("kernel void k() {}")).kernel("k");
  expect(() => queue.launch(kernel, { globalSize: 4, args: [] })).toThrow('there is no option "globalSize"');
  expect(() => queue.launch(kernel, { global: 4, arguments: [] })).toThrow('there is no option "arguments"');
});

test("console.log shows an object's own settings, not its context's internals", () => {
  const buffer = context.createBuffer({ size: 16 });
  expect(inspect(buffer, { breakLength: 100 })).toBe(
    "DeviceBuffer { size: 16, offset: 0, access: 'read-write', hostAccess: 'read-write' }",
  );
  expect(inspect(context)).toMatch(/^Context {\s+device: Device {\s+id: '(?!.*Function)/s);
  buffer.release();
  expect(inspect([buffer])).toBe("[ DeviceBuffer { released: true } ]");
});

test("buildProgramSync rejects writable program-scope variables", () => {
  const source = "global int count; kernel void k() { count++; }";
  expect(() => context.buildProgramSync(source, { options: "-cl-std=CL2.0" })).toThrow("need buildProgram");
});

test("onRelease runs once, while the context is usable", async () => {
  const other = await createContext({ device: "check" });
  const states = [];
  other.onRelease(() => states.push(other.released));
  other.release();
  other.release();
  expect(states).toEqual([false]);
});
