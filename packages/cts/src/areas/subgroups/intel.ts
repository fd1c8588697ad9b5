/** The functions of `cl_intel_subgroups`. They need full sub-groups, so a partial one skips them. */
import type { Case } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { area, configurations, createSnippetCase, requires, type Snippet } from "./support.ts";

const snippets: readonly Snippet[] = [
  ["return intel_sub_group_shuffle((int2)(0, id), size - 1 - lane).y;", ({ ids, lane }) => ids.at(-1 - lane) ?? 0],
  ["return intel_sub_group_shuffle_xor((float)id, 2);", ({ ids, lane }) => getElement(ids, lane ^ 2)],
  [
    "return intel_sub_group_shuffle_down(id, -id, id % 4);",
    ({ id, ids, lane }) => getElement([...ids, ...ids.map((each) => -each)], lane + (id % 4)),
  ],
  [
    "return intel_sub_group_shuffle_up((long)-id, (long)id, 3);",
    ({ ids, lane, size }) => getElement([...ids.map((each) => -each), ...ids], size + lane - 3),
  ],
  [
    `global uint *block = buffer + 256 * sub_group_broadcast(id, 0);
    intel_sub_group_block_write8(block, (uint8)(0, 1, 2, 3, 4, 5, 6, 7) * size + lane);
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    uint first = intel_sub_group_block_read(block + 4), second = intel_sub_group_block_read2(block).y;
    uint8 all = intel_sub_group_block_read8(block);
    return first + 100 * second + 10000 * (all.s2 + all.s7) + block[8 * size - 1 - lane];`,
    ({ lane, size }) => lane + 4 + 100 * (size + lane) + 10000 * (9 * size + 2 * lane) + 8 * size - 1 - lane,
  ],
];

/** Each work-item copies a word from two rows, at an odd byte offset and past the image's edges. */
const imageCase: Case = {
  area,
  name: "Intel's block accesses to images",
  requires,
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`__attribute__((intel_reqd_sub_group_size(4)))
      kernel void copy(read_only image2d_t source, write_only image2d_t target, int x) {
        intel_sub_group_block_write2(target, (int2)(4, 0), intel_sub_group_block_read2(source, (int2)(x, 1)));
      }`);
    const [rowBytes, height] = [16, 2];
    const data = Uint8Array.from(createRange(rowBytes * height), (index) => index + 1);
    for (const [order, pixelBytes, x] of [
      ["RGBA", 4, 8],
      ["R", 1, 1],
    ] as const) {
      const options = { format: { order, type: "UNORM_INT8" }, width: rowBytes / pixelBytes, height, data } as const;
      const [source, target] = [context.createImage(options), context.createImage(options)];
      context.queue.launch(program.kernel("copy"), { global: [4], local: [4], args: [source, target, x] });
      const expected = data.map((original, index) => {
        const offset = (index % rowBytes) - 4 + x;
        const clamped = offset < rowBytes ? offset : rowBytes - pixelBytes + (offset % pixelBytes);
        return index % rowBytes < 4 ? original : rowBytes + clamped + 1;
      });
      expectEqual(await context.queue.readImage(target, Uint8Array), expected, order);
    }
  },
};

export function createIntelCases(): Case[] {
  const guardSnippet = ([code, reference]: Snippet): Snippet => [
    `if (count < size) return 0;\n${code}`,
    (item) => (item.count < item.size ? 0 : reference(item)),
  ];
  return [
    imageCase,
    createSnippetCase({
      name: "Intel's shuffles and block accesses",
      snippets: snippets.map(guardSnippet),
      quick: [configurations.partial],
    }),
  ];
}
