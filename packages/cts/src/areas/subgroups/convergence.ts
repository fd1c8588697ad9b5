/** Calls in control flow that differs between the sub-groups of a group, or between the work-items of a sub-group. */
import type { Case } from "../../case.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { computeBallot, computeSum, configurations, createSnippetCase, type Snippet } from "./support.ts";

const getNeighbor: Snippet[1] = ({ ids, lane, count }) => getElement(ids, (lane + 1) % count);

const subGroupUniformSnippets: readonly Snippet[] = [
  [
    "if (index % 2) return -1; return sub_group_broadcast(id, count - 1);",
    ({ ids, index, count }) => (index % 2 ? -1 : getElement(ids, count - 1)),
  ],
  [
    "int sum = 0; for (int i = 0; i <= index; i++) sum += sub_group_reduce_add(id + i); return sum;",
    ({ ids, index }) => computeSum(createRange(index + 1).map((i) => computeSum(ids.map((id) => id + i)))),
  ],
  [
    "int rounds = 0; while (sub_group_any(rounds < id % 7 - index)) rounds++; return rounds;",
    ({ ids, index }) => Math.max(0, ...ids.map((id) => (id % 7) - index)),
  ],
  [
    `local int *words = shared + index * size;
    int result = 0;
    for (int i = 0; i <= index % 2; i++) {
      words[lane] = id * (i + 1);
      sub_group_barrier(CLK_LOCAL_MEM_FENCE);
      result = words[(lane + 1) % count];
      sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
    }
    return result;`,
    (item) => Number(getNeighbor(item)) * ((item.index % 2) + 1),
  ],
  [
    `int neighbor = sub_group_shuffle(id, (lane + 1) % count);
    if (index == 1) return neighbor;
    buffer[id] = id;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    return buffer[neighbor];`,
    getNeighbor,
  ],
  [
    `int total = 0;
    for (int round = 0; round < 2; round++) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (sub_group_elect()) shared[index] = index + round;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (index == 0) total += sub_group_shuffle(shared[(lane + get_num_sub_groups() - 1) % get_num_sub_groups()], 0);
    }
    return total;`,
    ({ index, subGroupCount }) => (index === 0 ? 2 * subGroupCount - 1 : 0),
  ],
];

const divergentSnippets: readonly Snippet[] = [
  [
    "if (id % 3) return sub_group_ballot(id % 2).x; return sub_group_ballot(1).x;",
    (item) => computeBallot(item, (id) => (item.id % 3 ? id % 3 !== 0 && id % 2 !== 0 : id % 3 === 0)),
  ],
  [
    "int masks = 0; for (int i = 0; i < id % 4; i++) masks ^= sub_group_ballot(1).x + i; return masks;",
    (item) => createRange(item.id % 4).reduce((masks, i) => masks ^ (computeBallot(item, (id) => i < id % 4) + i), 0),
  ],
  [
    `int masks = 0;
    for (int i = 0; i < 3; i++) {
      if ((id + i) % 3 == 0) continue;
      masks += sub_group_ballot(1).x;
    }
    return masks;`,
    (item) => {
      const rounds = createRange(3).filter((i) => (item.id + i) % 3);
      return computeSum(rounds.map((i) => computeBallot(item, (id) => (id + i) % 3 !== 0)));
    },
  ],
  [
    "int i = 0; while (sub_group_broadcast_first(id % 3) != id % 3) i++; " +
      "return i + sub_group_non_uniform_all(lane >= 0);",
    ({ id, ids }) => [...new Set(ids.map((each) => each % 3))].indexOf(id % 3) + 1,
  ],
  [
    "if (lane < 2 && lane < count - count % 2) buffer[id] = sub_group_shuffle_xor(id, 1); return buffer[id];",
    ({ ids, lane, count }) => (lane < 2 && count > 1 ? getElement(ids, lane ^ 1) : 0),
  ],
  ["return id % 5 > 1 && sub_group_elect();", ({ id, ids }) => id === ids.find((each) => each % 5 > 1)],
];

export function createConvergenceCases(): Case[] {
  const { rows, smallPartial, smallSpanningRows, nonUniform } = configurations;
  return [
    createSnippetCase({
      name: "control flow that is uniform only in a sub-group",
      snippets: subGroupUniformSnippets,
      quick: [smallSpanningRows, nonUniform],
    }),
    createSnippetCase({ name: "divergent control flow", snippets: divergentSnippets, quick: [rows, smallPartial] }),
  ];
}
