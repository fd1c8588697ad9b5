import { expect, test } from "vitest";
import { getAccess, validate, walk } from "../../src/entries/ir.ts";
import { generalKernel, specializeKernel } from "../../src/entries/passes.ts";
import { argumentBufferObject, encodeFormat, encodeSampler, imageOffsets } from "../../src/index.ts";
import { compileSource } from "../checker/support.ts";
import { compileKernel } from "../lower/support.ts";

const copy = compileKernel(`
  float4 fetch(image2d_t image, sampler_t sampler, float2 at) { return read_imagef(image, sampler, at); }
  kernel void k(image2d_t from, sampler_t sampler, write_only image2d_t to) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, fetch(from, sampler, convert_float2(at)));
  }`);
const [from, sampler, to] = copy.parameters;

function createModeWords(order, type, filter = "nearest") {
  const format = encodeFormat({ order, type });
  return new Map([
    [from.offset + imageOffsets.format, format],
    [sampler.offset, encodeSampler(false, "clamp", filter)],
    [to.offset + imageOffsets.format, format],
  ]);
}

function listAccesses(procedure) {
  validate(procedure);
  const accesses = [];
  walk(procedure.body.instructions, (instruction) => {
    const access = getAccess(instruction);
    if (access && access.object !== argumentBufferObject) accesses.push(`${instruction.kind} ${access.bytes}`);
  });
  return accesses;
}

test("an image is a global pointer, and a sampler a marked word", () => {
  expect(copy.parameters).toMatchObject([
    { kind: "pointer", space: "global", isConst: true, image: { type: "2d", access: "read_only" } },
    { kind: "value", isSampler: true, offset: from.offset + imageOffsets.format + 4, layout: { size: 4 } },
    { kind: "pointer", space: "global", isConst: false, image: { type: "2d", access: "write_only" } },
  ]);
});

test.each([
  ["RGBA", "UNORM_INT8", 1, 4],
  ["RG", "HALF_FLOAT", 1, 4],
  ["RGBA", "SNORM_INT16", 2, 4],
  ["RGBA", "FLOAT", 4, 4],
  ["R", "UNORM_INT8", 1, 1],
])("a pixel of %s %s moves in %i accesses of %i bytes", (order, type, count, bytes) => {
  expect(listAccesses(specializeKernel(copy, { specializationConstants: createModeWords(order, type) }))).toEqual([
    ...Array(count).fill(`load ${bytes}`),
    ...Array(count).fill(`store ${bytes}`),
  ]);
});

test("a linear filter reads four pixels of a 2D image", () => {
  const accesses = listAccesses(
    specializeKernel(copy, { specializationConstants: createModeWords("R", "FLOAT", "linear") }),
  );
  expect(accesses).toEqual([...Array(4).fill("load 4"), "store 4"]);
});

test("the generic kernel contains the code of one format", () => {
  expect(listAccesses(generalKernel(copy))).toHaveLength(8);
});

test("the generic kernel keeps the user's code for every format", () => {
  const kernel = compileKernel(
    "kernel void k(image2d_t image, global int *p) { if (get_image_channel_order(image) == CLK_R) *p = 1; }",
  );
  expect(listAccesses(generalKernel(kernel))).toEqual(["store 4"]);
});

test("a depth image is rejected", () => {
  const { diagnostics } = compileSource("kernel void k(image2d_depth_t image) {}");
  expect(diagnostics.map(({ message }) => message)).toEqual(["depth images are not supported"]);
});
