import { compile } from "@ndrange/compiler";
import { createContext, registerAdapter } from "@ndrange/core";
import { expect, test, vi } from "vitest";
import { cpuAdapter, cpuTarget } from "../src/index.ts";
import { generate } from "../src/pipeline/generate.ts";
import { allocateVariables, createLiveRange, VariablePool } from "../src/wasm/allocate-variables.ts";
import { encodeInt32 } from "../src/wasm/code.ts";
import { getEngineFeatures } from "../src/wasm/features.ts";
import { encodeFunction, encodeModule } from "../src/wasm/module.ts";

vi.mock("../src/wasm/module.ts", async (importOriginal) => {
  const original = await importOriginal<typeof import("../src/wasm/module.ts")>();
  return { ...original, encodeFunction: vi.fn(original.encodeFunction) };
});
registerAdapter(cpuAdapter);
// Its probe is a function too, which the tests must not count.
getEngineFeatures();

const repeat = (count, generateItem) => Array.from({ length: count }, (_, i) => generateItem(i)).join(" ");

/** The size and the number of locals of each function that the kernel becomes. */
function measureFunctions(statements) {
  const source = `kernel void k(global int *p) { int i = get_global_id(0), x = p[i]; ${statements} p[i] = x; }`;
  const [kernel] = compile(source, { target: cpuTarget }).kernels;
  const { mock } = vi.mocked(encodeFunction).mockClear();
  const { code } = generate(kernel, {}, { size: [256, 1, 1], remainderAxes: [], laneAxis: 0 });
  expect(WebAssembly.validate(code)).toBe(true);
  return mock.calls.map(([locals], index) => ({
    localCount: locals.length,
    size: mock.results[index].value.bytes.length,
  }));
}

test.each([
  ["a switch", (count) => `switch (x) { ${repeat(count, (k) => `case ${k}: x = x * ${2 * k + 3} + 1; break;`)} }`],
  ["an else-if chain", (count) => `${repeat(count, (k) => `if (x == ${k}) x = x * ${2 * k + 3} + 1; else`)};`],
  ["straight code", (count) => repeat(count, (k) => `x = (x ^ x >> 7) * ${2 * k + 3}; x = (x ^ x >> 9) + ${k};`)],
])("the functions of %s do not grow with it", (_, generateStatements) => {
  const functions = measureFunctions(generateStatements(1500));
  expect(functions.length).toBeGreaterThan(8);
  expect(Math.max(...functions.map(({ size }) => size))).toBeLessThan(40_000);
  expect(Math.max(...functions.map(({ localCount }) => localCount))).toBeLessThan(100);
});

test("a kernel of ordinary size stays one function", () => {
  expect(measureFunctions(repeat(200, (k) => `x = (x ^ x >> 7) * ${2 * k + 3};`))).toHaveLength(1);
});

test("variables past the engine's limit on locals become globals", () => {
  const globals = new VariablePool();
  const locals = new VariablePool();
  const ranges = Array.from({ length: 60_000 }, (_, start) => createLiveRange("i32", locals, start, 60_000));
  allocateVariables(ranges, globals, 0);
  expect(locals.types.length + globals.types.length).toBe(60_000);
  const body = [encodeInt32(1), ranges.at(-1).setCode, ranges.at(-1).getCode, ranges[0].setCode];
  const functions = [encodeFunction(locals.types, body)];
  const code = encodeModule({ parameterCount: 0, functions, globals: globals.types });
  expect(WebAssembly.validate(code)).toBe(true);
});

test("a function past the engine's size limit is refused, naming the kernel and the limit", async () => {
  using context = await createContext({ device: "cpu" });
  const program = await context.buildProgram("kernel void huge(global int *p) { *p = 1; }");
  const padding = new Array(7655).fill(new Array(1000).fill(0x01));
  vi.mocked(encodeFunction).mockImplementationOnce((locals, body) => encodeFunction(locals, [padding, body]));
  const args = [context.createBuffer({ size: 4 })];
  await expect(context.queue.launch(program.kernel("huge"), { global: [1], args }).wait()).rejects.toMatchObject({
    code: "BUILD_PROGRAM_FAILURE",
    message: expect.stringContaining("kernel 'huge' exceeds WebAssembly's limit of 7654321 bytes in a function"),
  });
});

test.each([[undefined], [[1]]])("a kernel too large to inline is refused with a group size of %j", async (local) => {
  using context = await createContext({ device: "cpu" });
  const program = await context.buildProgram(`float16 f0(float16 v) { return pow(v, v); }
    ${repeat(14, (k) => `float16 f${k + 1}(float16 v) { return f${k}(f${k}(v)); }`)}
    kernel void huge(global float16 *p) { *p = f14(*p); }`);
  const args = [context.createBuffer({ size: 64 })];
  const launch = async () => context.queue.launch(program.kernel("huge"), { global: [1], local, args }).wait();
  await expect(launch()).rejects.toMatchObject({
    code: "BUILD_PROGRAM_FAILURE",
    message: expect.stringContaining("kernel 'huge' exceeds the limit of 4000000 instructions"),
  });
});
