// Images whose format or sampler is unknown at compile time, and out-of-range coordinates.
import { describeOnEachDevice } from "@ndrange/testing";
import { expect, test } from "vitest";
import { createContext } from "../src/index.ts";

/** `floats` holds 1, 2, 3 and 4, and `bytes` holds 1, 0, 1 and 0. Both are 2 by 2, and are returned with `out`. */
async function runKernel(device, access, statements, prelude = "") {
  const context = await createContext({ device });
  const source = `${prelude}
    kernel void k(${access} image2d_t floats, ${access} image2d_t bytes, global float *out) {
      int i = get_global_id(0);
      ${statements}
    }`;
  const program = await context.buildProgram(source, { options: "-cl-std=CL3.0" });
  const createImage = (type, data) => context.createImage({ width: 2, height: 2, format: { order: "R", type }, data });
  const floats = createImage("FLOAT", Float32Array.of(1, 2, 3, 4));
  const bytes = createImage("UNORM_INT8", Uint8Array.of(255, 0, 255, 0));
  const out = context.createBuffer({ size: 16 });
  const { queue } = context;
  queue.launch(program.kernel("k"), { global: [4], args: [floats, bytes, out] });
  return {
    floats: Array.from(await queue.readImage(floats, Float32Array)),
    bytes: Array.from(await queue.readImage(bytes, Uint8Array)),
    out: Array.from(await queue.read(out, Float32Array)),
  };
}

const samplers = `
  constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  constant sampler_t smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  float red(image2d_t image, sampler_t sampler, float x) { return read_imagef(image, sampler, (float2)(x, 0.5f)).x; }`;

/** OpenCL does not specify how a filter rounds. */
const matchApproximately = (value) => expect.closeTo(value, 6);

describeOnEachDevice("image kernels", (device) => {
  test("one helper serves several formats and samplers", async () => {
    const statements = `out[i] = i == 0 ? red(floats, edge, 1.25f) : i == 1 ? red(floats, smooth, 1.25f)
                               : i == 2 ? red(bytes, edge, 0.75f) : red(bytes, smooth, 0.75f);`;
    expect((await runKernel(device, "read_only", statements, samplers)).out).toEqual(
      [2, 1.75, 1, 0.75].map(matchApproximately),
    );
  });

  test("an image and a sampler may be chosen at run time", async () => {
    const statements = "out[i] = red(i < 2 ? floats : bytes, i & 1 ? smooth : edge, 1.25f);";
    expect((await runKernel(device, "read_only", statements, samplers)).out).toEqual(
      [2, 1.75, 0, 0.25].map(matchApproximately),
    );
  });

  test("coordinates beyond the range of int reach the nearer edge", async () => {
    const statements = "out[i] = red(floats, edge, (i - 1.5f) * 1e20f);";
    expect((await runKernel(device, "read_only", statements, samplers)).out).toEqual([1, 1, 2, 2]);
  });

  test("a write outside the image is dropped, and a read stays inside", async () => {
    const statements = `int2 outside[] = { (int2)(2, 0), (int2)(-1, 1), (int2)(0, INT_MIN), (int2)(INT_MAX, 2) };
      write_imagef(floats, outside[i], 9.0f);
      write_imagef(bytes, outside[i], 0.5f);
      out[i] = read_imagef(floats, outside[i]).x;`;
    expect(await runKernel(device, "read_write", statements)).toEqual({
      floats: [1, 2, 3, 4],
      bytes: [255, 0, 255, 0],
      out: [2, 3, 1, 4],
    });
  });

  test("a work-item reads back what it wrote, as the format stores it", async () => {
    const statements = `int2 at = (int2)(i & 1, i >> 1);
      write_imagef(bytes, at, read_imagef(floats, at) - 2.5f + read_imagef(bytes, at));
      atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
      out[i] = read_imagef(bytes, at).x;`;
    expect(await runKernel(device, "read_write", statements)).toMatchObject({
      bytes: [0, 0, 255, 255],
      out: [0, 0, 1, 1],
    });
  });
});
