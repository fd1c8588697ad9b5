/** `half` as a value: constants, arguments, copies, images and work-group functions. */
import type { Case, CaseEnvironment } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";
import { type ProgramCheck, programCases } from "../../support/programs.ts";
import { half } from "../../support/types.ts";
import { decodeHalves, encodeHalves } from "./encoding.ts";

const area = "half";

/** Constant expressions, and the bits of their values. */
const constants: Readonly<Record<string, number>> = {
  "1.0h": 0x3c00,
  "-0.0H": 0x8000,
  "0x1p-24h": 0x0001,
  "0.1": 0x2e66,
  "2049": 0x6800,
  "65520.0f": 0x7c00,
  "(2048.0h + 1) + 1": 0x6800,
  "1.0h / 3": 0x3555,
  "as_half((ushort)0xfe01)": 0xfe01,
  "as_half2(1.0f).y": 0x3f80,
  HALF_MAX: 0x7bff,
  HALF_MIN: 0x0400,
  HALF_EPSILON: 0x1400,
  M_PI_H: 0x4248,
};

/** Signaling and quiet NaNs, and subnormals. A conversion to `float` and back may change any of them. */
const fragileBits: readonly number[] = [0x7c01, 0xfdff, 0x7e01, 0xffff, 0x0001, 0x83ff, 0x8000, 0x7c00];

export function createValueCases(): Case[] {
  const expressions = Object.keys(constants);
  const programs = programCases(area, {
    "literals, macros and initializers": () => ({
      source: `constant half table[] = { ${expressions} };
        kernel void k(global half *out) {
          out[get_global_id(0)] = table[get_global_id(0)];
          if (get_global_id(0) > 0) return;
          ${expressions.map((code, i) => `{ const half x = ${code}; out[${expressions.length + i}] = x; }`).join("\n")}
        }`,
      global: [expressions.length],
      args: [new Uint16Array(2 * expressions.length)],
      expected: [...Object.values(constants), ...Object.values(constants)],
    }),
    "copies keep every bit": () => ({
      source: `typedef struct { char tag; half value; half3 vector; } Entry;
        Entry create_entry(half value) { return (Entry){ 1, value, (half3)(0, value, 0) }; }
        kernel void k(global half *out, global const half *in) {
          local half shared[${fragileBits.length}];
          event_t event = async_work_group_copy(shared, in, ${fragileBits.length}, 0);
          wait_group_events(1, &event);
          size_t i = get_local_id(0);
          Entry entry = create_entry(vload2(i / 2, shared)[i % 2]);
          out[i] = i % 2 ? entry.value : shuffle(entry.vector.xy, (ushort2)(1, 0)).x;
        }`,
      global: [fragileBits.length],
      local: [fragileBits.length],
      args: [new Uint16Array(fragileBits.length), Uint16Array.from(fragileBits)],
      expected: fragileBits,
    }),
    "arguments and work-group functions": () => ({
      source: `kernel void k(global half *out, char tag, half scale, half3 vector) {
          half term = scale * (half)get_local_id(0) + vector.z;
          out[get_local_id(0)] = work_group_scan_inclusive_add(term) - work_group_broadcast(term, 1);
        }`,
      global: [4],
      local: [4],
      args: [new Uint16Array(4), 1, 0.5, [9, 9, 0.25]],
      expected: encodeHalves([-0.5, 0.25, 1.5, 3.25]),
    }),
    "packed blocks of a scale and bytes": createPackedBlockCheck,
    "a product is rounded once or twice": () => ({
      source: `half contracted(half a, half b, half c) { return c - a * b; }
        #pragma OPENCL FP_CONTRACT OFF
        kernel void k(global half *out, half a, half c) {
          half either = contracted(a, a, c);
          out[0] = either == 0 || either == -0x1p-20h;
          out[1] = c - a * a;
          out[2] = fma(a, -a, c);
        }`,
      global: [1],
      args: [new Uint16Array(3), 1 + 2 ** -10, 1 + 2 ** -9],
      expected: encodeHalves([1, 0, -(2 ** -20)]),
    }),
  });
  return [
    ...programs.map((testCase) => ({ ...testCase, requires: half.requires })),
    { area, name: "read_imageh and write_imageh", requires: ["cl_khr_fp16", "__opencl_c_images"], run: convertImage },
  ];
}

/** Blocks of 14 bytes have no word alignment, and the last one ends the buffer. */
function createPackedBlockCheck(): ProgramCheck {
  const [blockCount, byteCount] = [37, 12];
  const getByte = (block: number, index: number): number => (block * 31 + index * 7) % 256;
  const blocks = createRange(blockCount).flatMap((block) => [
    ...new Uint8Array(encodeHalves([block / 4]).buffer),
    ...createRange(byteCount, (index) => getByte(block, index)),
  ]);
  const sumBlock = (block: number): number =>
    createRange(byteCount).reduce((sum, index) => sum + (index + 1) * getByte(block, index), 0) * (block / 4);
  return {
    source: `typedef struct { half scale; uchar bytes[${byteCount}]; } Block;
      float sum_block(global const Block *block) {
        return (${createRange(byteCount, (index) => `${index + 1} * block->bytes[${index}]`).join(" + ")})
          * (float)block->scale;
      }
      kernel void k(global float *out, global const Block *blocks) {
        size_t i = get_global_id(0);
        out[i] = sum_block(blocks + i);
        if (i % 3) out[i] += sum_block(blocks + i * i % ${blockCount});
      }`,
    global: [blockCount],
    args: [new Float32Array(blockCount), Uint8Array.from(blocks)],
    expected: createRange(blockCount, (i) => sumBlock(i) + (i % 3 ? sumBlock((i * i) % blockCount) : 0)),
  };
}

async function convertImage({ context }: CaseEnvironment): Promise<void> {
  const data = Uint8Array.from(createRange(16, (i) => 17 * i));
  const size = { type: "2d", width: 2, height: 2 } as const;
  const input = context.createImage({ ...size, format: { order: "RGBA", type: "UNORM_INT8" }, data });
  const output = context.createImage({ ...size, format: { order: "RGBA", type: "HALF_FLOAT" } });
  const source = `kernel void k(read_only image2d_t input, write_only image2d_t output) {
    int2 position = (int2)(get_global_id(0), get_global_id(1));
    write_imageh(output, position, -read_imageh(input, position));
  }`;
  await runKernel(context, source, { global: [2, 2], args: [input, output] });
  const expected = Array.from(data, (byte) => -Math.f16round(byte / 255));
  expectEqual(decodeHalves(await context.queue.readImage(output, Uint16Array)), expected);
}
