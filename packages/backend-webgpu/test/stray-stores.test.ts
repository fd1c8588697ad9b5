import { getAdapterContext, local } from "@ndrange/core";
import { describeOnGpu } from "@ndrange/testing";
import { createOutOfBoundsStoreSource, outOfBoundsStores } from "@ndrange/testing/out-of-bounds-stores";
import { afterEach, describe, expect, test, vi } from "vitest";
import { range, useGpu } from "./harness.ts";

const length = 64;
const marginLength = 256;
const pattern = new Int32Array(length + 2 * marginLength).fill(0x5a5a5a5a);

const gpuStrayStores = [
  [
    "a spilled private array",
    "int own[3000]; own[zero] = 0; @own[i + 2937] = i; p[i] = own[zero];",
    "private memory 'own'",
  ],
  ["a compare-and-swap loop", "int old; do old = p[n]; while (@atomic_cmpxchg(p + n, old, old + 1) != old);"],
  ["a loop that counts with an atomic", "while (@atomic_inc(p + n) < 100) {}"],
  ["a store before a barrier", "if (i == 5) @p[n] = 1; l[i] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = l[63 - i];"],
];

describeOnGpu("stray stores", () => {
  afterEach(() => vi.restoreAllMocks());

  describe.each(["never", "always"])("with specialise: %s", (specialise) => {
    const gpu = useGpu({ specialise });

    test.for([...outOfBoundsStores, ...gpuStrayStores])("%s", async ([, marked, memory = "global memory 'p'"]) => {
      const { context } = gpu;
      const program = await context.buildProgram(createOutOfBoundsStoreSource(marked.replace("@", "")), {
        name: "test.cl",
      });
      const parent = gpu.buffer(pattern);
      const p = parent.subBuffer({ offset: 4 * marginLength, size: 4 * length });
      const args = [p, local(4 * length), gpu.buffer(Int32Array.of(length, 0))];
      const event = context.queue.launch(program.kernel("k"), { global: [length], local: [length], args });
      await expect(event.wait()).rejects.toMatchObject({
        code: "OUT_OF_RESOURCES",
        message: `test.cl:4:${marked.indexOf("@") + 3}: store outside ${memory}, in kernel 'k'`,
      });
      context.queue.write(p, pattern.subarray(0, length));
      expect(await context.queue.read(parent, Int32Array)).toEqual(pattern);
    });
  });

  describe("status words", () => {
    const gpu = useGpu({ specialise: "always" });
    const scatterSource = "kernel void k(global int *p, global const int *index) { p[*index] = 1; }";
    const spyOnReads = () => vi.spyOn(getAdapterContext("test", gpu.context).transfers, "read");

    test("a launch whose stores are proved reads none back", async () => {
      const read = spyOnReads();
      const source = "kernel void k(global int *p, int n) { int i = get_global_id(0); if (i < n) p[i] = i; }";
      await gpu.launch(source, { global: [128], args: [gpu.buffer(new Int32Array(100)), 100] });
      expect(read).not.toHaveBeenCalled();
    });

    test("queued launches share a read-back, and only the faulty ones reject", async () => {
      const { context } = gpu;
      const kernel = (await context.buildProgram(scatterSource)).kernel("k");
      const [inside, outside] = [0, 1].map((index) => gpu.buffer(Int32Array.of(index)));
      const faultyIndices = [3, 1023, 1024, 1030];
      const read = spyOnReads();
      const events = range(1100, (index) => {
        const args = [context.createBuffer({ size: 4 }), faultyIndices.includes(index) ? outside : inside];
        return context.createQueue().launch(kernel, { global: [1], args });
      });
      const outcomes = await Promise.allSettled(events.map((event) => event.wait()));
      expect(range(1100).filter((index) => outcomes[index].status === "rejected")).toEqual(faultyIndices);
      expect(read).toHaveBeenCalledTimes(2);
    });

    test("a profiled launch reports its fault", async () => {
      const kernel = (await gpu.context.buildProgram(scatterSource)).kernel("k");
      const args = [gpu.buffer(Int32Array.of(0)), gpu.buffer(Int32Array.of(1))];
      const event = gpu.context.createQueue({ profiling: true }).launch(kernel, { global: [1], args });
      await expect(event.wait()).rejects.toThrow("store outside global memory 'p'");
    });

    test.for([
      ["a null pointer", "*bytes = 1;", null, "store outside global memory 'bytes'"],
      ["an integer cast to a pointer", "*(global int *)8 = *bytes;", 0, "points into no object"],
      ["a misaligned atomic", "atomic_inc((global int *)bytes);", 1, "misaligned atomic"],
    ])("a store through %s fails", async ([, statement, offset, message]) => {
      const bytes = offset === null ? null : gpu.buffer(new Uint8Array(16)).subBuffer({ offset });
      const source = `kernel void k(global uchar *bytes) { ${statement} }`;
      await expect(gpu.launch(source, { global: [1], args: [bytes] })).rejects.toThrow(message);
    });

    test("a coarsened variant checks each of its work-items", async () => {
      const created = vi.spyOn(getAdapterContext("test", gpu.context).recorder.device, "createShaderModule");
      const source = `kernel void k(global float *c, global const float *a, global const int *shift, int n) {
        int x = get_global_id(0), y = get_global_id(1);
        float sum = 0;
        for (int j = 0; j < n; j++) sum += a[y * n + j] * a[j * n + x];
        c[y * n + x + *shift] = sum;
      }`;
      const run = (shift) => {
        const args = [gpu.buffer(new Float32Array(64 * 64).fill(1)), gpu.buffer(Int32Array.of(shift)), 64];
        return gpu.run(source, { length: 64 * 64, Type: Float32Array, global: [64, 64], args });
      };
      expect(await run(0)).toEqual(range(64 * 64, () => 64));
      expect(created.mock.lastCall[0].code.match(/buffer1\[.* = /g).length).toBeGreaterThanOrEqual(4);
      for (const shift of [1, -1]) await expect(run(shift)).rejects.toThrow(/:5:9: store outside global memory 'c'/);
    });

    test("checked vector stores stay vector stores", async () => {
      const created = vi.spyOn(getAdapterContext("test", gpu.context).recorder.device, "createShaderModule");
      const source = "kernel void k(global int4 *p, global const int *index) { p[*index] = (int4)(1, 2, 3, 4); }";
      expect(await gpu.run(source, { length: 4, global: [1], args: [gpu.buffer(Int32Array.of(0))] })).toEqual([
        1, 2, 3, 4,
      ]);
      expect(created.mock.lastCall[0].code).toMatch(/buffer1\[.*\] = vec4\(.*atomicMax\(&status/s);
    });
  });
});
