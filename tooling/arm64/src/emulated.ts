/**
 * Tests what only an AArch64 process shows: the foreign call, V8's own results, and threads in native code.
 * The optional argument is a regular expression that selects other conformance cases.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import { explainResult, getCaseId, runSuite } from "@ndrange/cts";
import { type ContextOptions, createContext } from "ndrange";

/** The compiler is many times slower under emulation, so these cases have small kernels. */
const defaultFilter =
  /^(atomics\/(histogram|float sum)|regressions\/(a switch|a loaded|vload3|sin of)|failures\/a kernel's fault)/;

const source = `
  kernel void compute(global uint *results, global const float *inputs) {
    int i = get_global_id(0);
    float a = inputs[i % 16], b = inputs[i / 16];
    results[i] = as_uint(mad(a, b, -1.0f));
    results[i + 256] = (int)a;
    results[i + 512] = (uint)a;
    results[i + 768] = as_uint(min(a, b));
    results[i + 1024] = as_uint(a / b);
  }
  kernel void spin(volatile global int *flag) { while (!*flag) {} }`;

const specialValues = [0, -0, Number.NaN, Infinity, -Infinity, 2 ** -140, 2 ** 31, 2 ** 32, -(2 ** 33)];
const inputs = Float32Array.of(...specialValues, 1 + 2 ** -13, 1 - 2 ** -13, 0.1, -0.5, -7.5, 3, 1e30);

async function openContext(instructionSet: ContextOptions["instructionSet"]) {
  const context = await createContext({ device: "cpu", instructionSet, specialise: "always", threads: 2 });
  return { context, program: await context.buildProgram(source) };
}

async function computeResults(instructionSet: "wasm" | "neon"): Promise<Uint32Array> {
  const { context, program } = await openContext(instructionSet);
  try {
    const queue = context.createQueue({ profiling: true });
    const results = context.createBuffer({ size: 5 * 256 * 4 });
    const args = [results, context.createBuffer({ data: inputs })];
    const event = queue.launch(program.kernel("compute"), { global: [256], args });
    const bits = await queue.read(results, Uint32Array);
    assert.equal(event.profile?.instructionSet, instructionSet);
    return bits;
  } finally {
    context.release();
  }
}

test("NEON code gives the same bits as WebAssembly where OpenCL leaves them open", async () => {
  assert.deepEqual(await computeResults("neon"), await computeResults("wasm"));
});

test("an endless loop in NEON code can be aborted", async () => {
  const { context, program } = await openContext("neon");
  try {
    const kernel = program.kernel("spin");
    const flag = context.createBuffer({ data: Int32Array.of(1) });
    const options = { global: [64], args: [flag] };
    // This launch ends at once. It generates the code and starts the workers.
    await context.queue.launch(kernel, options).wait();
    context.queue.fill(flag, Int32Array.of(0));
    const event = context.queue.launch(kernel, { ...options, signal: AbortSignal.timeout(1000) });
    await assert.rejects(event.wait(), { code: "ABORTED" });
  } finally {
    context.release();
  }
});

test("conformance cases pass on NEON code", async (testContext) => {
  const [filter] = process.argv.slice(2);
  const { ok, results } = await runSuite({
    device: "cpu",
    instructionSet: "neon",
    specialise: "always",
    filter: filter ? new RegExp(filter) : defaultFilter,
    timeout: 600_000,
  });
  for (const result of results) {
    const explanation = result.outcome === "pass" ? "" : `: ${explainResult(result)}`;
    testContext.diagnostic(`${result.outcome} ${getCaseId(result)}${explanation}`);
  }
  assert.ok(ok);
});
