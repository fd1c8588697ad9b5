/** Kernels on sub-buffers that start at any byte offset that their element type allows. */
import type { Case } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { getLargeItemCount } from "../../support/large-launch.ts";

interface Increment {
  readonly elementType: string;
  readonly bytesPerItem: number;
  /** Sets each byte of `out` to that of `in` plus 1. `i` is the work-item's index. */
  readonly statement: string;
  readonly offsets: readonly (readonly [input: number, output: number])[];
}

const byteOffsets: Increment["offsets"] = [
  [54, 0],
  [0, 1],
  [3, 18],
];
const shortOffsets: Increment["offsets"] = [
  [2, 0],
  [4, 6],
];

const increments: Readonly<Record<string, Increment>> = {
  bytes: { elementType: "uchar", bytesPerItem: 1, statement: "out[i] = in[i] + 1;", offsets: byteOffsets },
  shorts: { elementType: "ushort", bytesPerItem: 2, statement: "out[i] = in[i] + 0x101;", offsets: shortOffsets },
  "vload4 and vstore4": {
    elementType: "uchar",
    bytesPerItem: 4,
    statement: "vstore4(vload4(i, in) + (uchar)1, i, out);",
    offsets: byteOffsets,
  },
  "vload8 and vstore8 of shorts": {
    elementType: "ushort",
    bytesPerItem: 16,
    statement: "vstore8(vload8(i, in) + (ushort)0x101, i, out);",
    offsets: shortOffsets,
  },
  "vload4 and vstore4 of words": {
    elementType: "uint",
    bytesPerItem: 16,
    statement: "vstore4(vload4(i, in) + 0x01010101, i, out);",
    offsets: [
      [4, 0],
      [16, 12],
    ],
  },
  "structs of bytes": {
    elementType: "Bytes",
    bytesPerItem: 8,
    statement: "Bytes copy = in[i]; for (int k = 0; k < 8; k++) copy.data[k]++; out[i] = copy;",
    offsets: byteOffsets,
  },
};

const parentPadding = 64;
const paddingByte = 0xee;

function createIncrementCase([name, { elementType, bytesPerItem, statement, offsets }]: [string, Increment]): Case {
  const source = `typedef struct { uchar data[8]; } Bytes;
    kernel void k(global const ${elementType} *in, global ${elementType} *out) {
      size_t i = get_global_id(0); ${statement}
    }`;
  return {
    area: "buffers",
    name: `sub-buffer offsets: ${name}`,
    async run({ context }): Promise<void> {
      const kernel = (await context.buildProgram(source)).kernel("k");
      for (const itemCount of [8, getLargeItemCount(context) / bytesPerItem]) {
        const size = itemCount * bytesPerItem;
        const data = new Uint8Array(size + parentPadding).map((_, index) => index % 251);
        using input = context.createBuffer({ data });
        for (const [inputOffset, outputOffset] of offsets) {
          const expected = new Uint8Array(data.length).fill(paddingByte);
          using output = context.createBuffer({ data: expected });
          const args = [
            input.subBuffer({ offset: inputOffset, size }),
            output.subBuffer({ offset: outputOffset, size }),
          ];
          context.queue.launch(kernel, { global: [itemCount], args });
          const incremented = data.subarray(inputOffset, inputOffset + size).map((byte) => byte + 1);
          expected.set(incremented, outputOffset);
          const label = `the parent (${itemCount} work-items, offsets ${inputOffset} and ${outputOffset})`;
          expectEqual(await context.queue.read(output, Uint8Array), expected, label);
        }
      }
    },
  };
}

const alignedWordsCase: Case = {
  area: "buffers",
  name: "sub-buffer offsets: aligned words in an unaligned sub-buffer",
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`kernel void k(global uchar *bytes) {
      global uint *words = (global uint *)(bytes + 3);
      words[1] += words[0];
      atomic_add(words + 2, 5);
    }`);
    const parent = context.createBuffer({ data: Uint32Array.of(1, 0x01020304, 0x10203040, 7, 9) });
    context.queue.launch(program.kernel("k"), { global: [1], args: [parent.subBuffer({ offset: 1, size: 15 })] });
    expectEqual(await context.queue.read(parent, Uint32Array), [1, 0x01020304, 0x11223344, 12, 9]);
  },
};

const byteImageCase: Case = {
  area: "buffers",
  name: "sub-buffer offsets: an image of bytes, with writes outside it",
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`kernel void k(write_only image1d_buffer_t image) {
      int x = (int)get_global_id(0) - 4;
      write_imageui(image, x, (uint4)(x + 1));
    }`);
    const parent = context.createBuffer({ size: 16 });
    const buffer = parent.subBuffer({ offset: 3, size: 6 });
    const format = { order: "R", type: "UNSIGNED_INT8" } as const;
    const image = context.createImage({ type: "1d_buffer", width: 6, format, buffer });
    context.queue.launch(program.kernel("k"), { global: [16], args: [image] });
    expectEqual(await context.queue.read(parent, Uint8Array), [0, 0, 0, 1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 0]);
  },
};

export function createSubBufferOffsetCases(): Case[] {
  return [...Object.entries(increments).map(createIncrementCase), alignedWordsCase, byteImageCase];
}
