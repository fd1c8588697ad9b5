import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { createCollectiveCases } from "./collectives.ts";
import { createConvergenceCases } from "./convergence.ts";
import { createIntelCases } from "./intel.ts";
import { area, computeBallot, configurations, createSnippetCase, requires, type Snippet } from "./support.ts";

const idSnippets: readonly Snippet[] = [
  ["lane", ({ lane }) => lane],
  ["index", ({ index }) => index],
  ["size", ({ size }) => size],
  ["count", ({ count }) => count],
  ["get_num_sub_groups()", ({ subGroupCount }) => subGroupCount],
  [
    `uint items = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
    return get_enqueued_num_sub_groups() == (items + size - 1) / size;`,
    () => true,
  ],
  ["get_sub_group_eq_mask().x", ({ lane }) => 2 ** lane],
  ["get_sub_group_lt_mask().x", ({ lane }) => 2 ** lane - 1],
  ["get_sub_group_le_mask().x", ({ lane }) => 2 ** (lane + 1) - 1],
  ["get_sub_group_ge_mask().x", ({ lane, size }) => 2 ** size - 2 ** lane],
  ["get_sub_group_gt_mask().x", ({ lane, size }) => 2 ** size - 2 ** (lane + 1)],
];

/** `MASK` has its odd bits set, also those beyond the sub-group, and bit 0. */
const isInMask = (lane: number): boolean => lane === 0 || lane % 2 === 1;
const countMaskBits = (bitCount: number): number => Math.min(bitCount, 1) + Math.floor(bitCount / 2);

const voteSnippets: readonly Snippet[] = [
  ["sub_group_any(id % 40 == 9) != 0", ({ ids }) => ids.some((id) => id % 40 === 9)],
  ["sub_group_all(id % 40) != 0", ({ ids }) => ids.every((id) => id % 40)],
  ["sub_group_non_uniform_any(id == 20 ? -4 : 0) != 0", ({ ids }) => ids.includes(20)],
  [
    "uint4 mask = sub_group_ballot(id % 3); return mask.x | mask.y | mask.z | mask.w;",
    (item) => computeBallot(item, (id) => id % 3 !== 0),
  ],
  ["sub_group_inverse_ballot(MASK) != 0", ({ lane }) => isInMask(lane)],
  ["sub_group_ballot_bit_extract(MASK, id % count) != 0", ({ id, count }) => isInMask(id % count)],
  ["sub_group_ballot_bit_count(MASK)", ({ count }) => countMaskBits(count)],
  ["sub_group_ballot_inclusive_scan(MASK)", ({ lane }) => countMaskBits(lane + 1)],
  ["sub_group_ballot_exclusive_scan(MASK)", ({ lane }) => countMaskBits(lane)],
  ["sub_group_ballot_find_lsb(MASK << lane)", ({ lane }) => lane],
  ["sub_group_ballot_find_msb(MASK)", ({ ids }) => ids.findLastIndex((_, lane) => isInMask(lane))],
  ["sub_group_broadcast((short3)(1, 2, id), 0).z", ({ ids }) => ids[0] ?? 0],
];

const queryCase: Case = {
  area,
  name: "the host sees each kernel's size",
  requires,
  async run({ context }): Promise<void> {
    const { subGroupSizes } = context.device;
    const defineKernel = (name: string, size?: number): string =>
      `${size ? `__attribute__((intel_reqd_sub_group_size(${size})))` : ""}
      kernel void ${name}(global uint *out) { *out = get_size(); }`;
    const source = `uint get_size(void) { return get_max_sub_group_size(); }
      ${defineKernel("plain")} ${subGroupSizes.map((size) => defineKernel(`sized${size}`, size)).join("\n")}`;
    const program = await context.buildProgram(source);
    const kernels = program.kernelNames.map((name) => program.kernel(name));
    expectEqual(
      kernels.map(({ attributes }) => attributes.requiredSubGroupSize),
      [undefined, ...subGroupSizes],
    );
    for (const { name, subGroupSize, attributes } of kernels) {
      const out = new Uint32Array(1);
      await launch(program, { kernel: name, global: [1], args: [out] });
      expectEqual([...out, subGroupSize], [subGroupSize, attributes.requiredSubGroupSize ?? subGroupSize], name);
    }
    const build = (): unknown =>
      context.buildProgram("__attribute__((intel_reqd_sub_group_size(5))) kernel void k() {}");
    await expectError(build, "BUILD_PROGRAM_FAILURE", /intel_reqd_sub_group_size.*not 5/);
  },
};

/** Vector code would deadlock on the lock, so a CPU runs this kernel's sub-groups one work-item at a time. */
const lockCase = createSnippetCase({
  name: "beside a spin lock",
  snippets: [
    [
      `for (bool isDone = false; !isDone;) isDone = atomic_cmpxchg(buffer + id, 0, 1) == 0;
      return index % 2 ? sub_group_ballot(id % 3).x : sub_group_reduce_max(lane);`,
      (item) => (item.index % 2 ? computeBallot(item, (id) => id % 3 !== 0) : item.count - 1),
    ],
  ],
  quick: [configurations.oddRows],
});

export function createSubGroupCases(): Case[] {
  const { partial, nonUniform } = configurations;
  const prelude = "#define MASK (uint4)(0xaaaaaaab)";
  return [
    queryCase,
    createSnippetCase({ name: "ids, sizes and masks", snippets: idSnippets, quick: [nonUniform] }),
    createSnippetCase({ name: "votes and ballots", prelude, snippets: voteSnippets, quick: [partial] }),
    ...createCollectiveCases(),
    ...createConvergenceCases(),
    ...createIntelCases(),
    lockCase,
  ];
}
