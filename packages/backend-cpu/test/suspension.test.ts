/** Kernels on an engine with no shared memory and no relaxed SIMD, which run on the calling thread and suspend. */
import { createContext, registerAdapter } from "@ndrange/core";
import { describe, expect, test, vi } from "vitest";
import { cpuAdapter } from "../src/index.ts";

vi.mock("../src/wasm/features.ts", async (importOriginal) => ({
  ...(await importOriginal()),
  getEngineFeatures: () => ({ sharedMemory: false, canSuspend: true, relaxedSimd: false, fusedMultiplyAdd: false }),
}));
registerAdapter(cpuAdapter);

const mix = (x) => Math.imul(x ^ (x >>> 7), 0x9e3779b1) >>> 0;

describe.each([
  ["one function", 1, 2 ** 20],
  ["outlined functions", 3000, 2 ** 10],
])("a loop in %s", (_, roundCount, iterationCount) => {
  const source = `kernel void k(global uint *p, ulong count) {
    uint x = get_global_id(0) + 1;
    for (ulong i = 0; i != count; i++) { ${"x = (x ^ x >> 7) * 0x9e3779b1u;".repeat(roundCount)} }
    p[get_global_id(0)] = x;
  }`;

  test("keeps its state across suspensions, and can be aborted", async () => {
    using context = await createContext({ device: "cpu", specialise: "never" });
    const kernel = (await context.buildProgram(source)).kernel("k");
    const output = context.createBuffer({ size: 16 });
    const launch = (count, signal?) => context.queue.launch(kernel, { global: [4], args: [output, count], signal });

    launch(BigInt(iterationCount));
    let expected = [1, 2, 3, 4];
    for (let round = 0; round < roundCount * iterationCount; round++) expected = expected.map(mix);
    expect([...(await context.queue.read(output, Uint32Array))]).toEqual(expected);

    // The timer can fire only if the kernel suspends.
    await expect(launch(2n ** 63n, AbortSignal.timeout(50)).wait()).rejects.toMatchObject({ code: "ABORTED" });
  });
});
