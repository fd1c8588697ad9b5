import { compile } from "@ndrange/compiler";
import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { gpuDeviceOf, previewWgsl, webgpuTarget } from "../src/index.ts";
import { useGpu } from "./harness.ts";

const source = `
  kernel void blend(global float *out, global int *unused, global const float *in, local float *tile, long n) {
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[0] * n;
  }
  kernel void fetch(global float4 *out, read_only image2d_t image, sampler_t sampler) {
    out[get_global_id(0)] = read_imagef(image, sampler, (float2)(0.5f));
  }
  kernel void greet(int n) { printf("%d", n); }`;
const [blend, fetch, greet] = compile(source, { target: webgpuTarget }).kernels;

test("a preview names the binding of each buffer that is used", () => {
  const code = previewWgsl(blend, [8, 2, 1]);
  expect(code).toContain("// out: binding 1\n// in: binding 2\n// tile: 1024 bytes assumed\n");
  expect(code).toMatch(/@binding\(1\) var<storage, read_write>.*\n.*@binding\(2\) var<storage> /);
  expect(code).toContain("@workgroup_size(8, 2, 1)");
});

test("a kernel that prints has a buffer for that", () => {
  expect(previewWgsl(greet)).toMatch(/printf: binding 1.*atomicAdd\(&buffer1/s);
});

describeOnGpu("a preview", () => {
  const gpu = useGpu();

  test.each([blend, fetch, greet])("of $name is valid WGSL", async (kernel) => {
    const module = gpuDeviceOf(gpu.context).createShaderModule({ code: previewWgsl(kernel) });
    expect((await module.getCompilationInfo()).messages.map(({ message }) => message)).toEqual([]);
  });
});
