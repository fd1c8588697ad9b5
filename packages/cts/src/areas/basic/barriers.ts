import type { Case } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange, getElement } from "../../support/lists.ts";

/** `statements` updates `x`. `next` returns the value passed by the next work-item in the group. */
const createKernelSource = (statements: string, size: number): string => `
  #define SIZE ${size}
  #define SYNC barrier(CLK_LOCAL_MEM_FENCE)
  int next(local int *tile, int value) {
    tile[get_local_id(0)] = value;
    SYNC;
    value = tile[(get_local_id(0) + 1) % SIZE];
    SYNC;
    return value;
  }
  kernel void k(global int *p) {
    local int tile[SIZE], flag;
    int i = get_local_id(0), group = get_group_id(0), x = p[get_global_id(0)];
    ${statements}
    p[get_global_id(0)] = x;
  }`;

/** `getInput(k)` is the input of the work-item `k` positions later in the group, and `group` is the group id. */
type Reference = (getInput: (distance: number) => number, group: number) => number;

const placements: readonly (readonly [string, string, Reference])[] = [
  ["in a helper", "x = next(tile, next(tile, x));", (getInput) => getInput(2)],
  ["in a loop", "for (int j = 0; j <= group; j++) x = next(tile, x) + 1;", (getInput, g) => getInput(g + 1) + g + 1],
  ["after a bounds check that all pass", "if (x >= 100000) return; x = next(tile, x);", (getInput) => getInput(1)],
  [
    "after a return that whole groups take",
    "if (get_global_id(0) / SIZE == 1) return; x = next(tile, x);",
    (getInput, g) => getInput(g === 1 ? 0 : 1),
  ],
  [
    "under a flag in local memory",
    "if (i == 0) flag = group & 1; SYNC; if (flag) x = next(tile, x);",
    (getInput, g) => getInput(g & 1),
  ],
  [
    "in a loop that a flag in local memory ends",
    "if (i == 0) flag = group + 2; SYNC; while (flag) { x = next(tile, x); if (i == 0) flag--; SYNC; }",
    (getInput, g) => getInput(g + 2),
  ],
  [
    "in a branch that nobody takes",
    "if (x < 0) x = next(tile, x); x = next(tile, x + 1);",
    (getInput) => getInput(1) + 1,
  ],
  [
    "on both sides of a branch",
    "if (get_global_id(0) / SIZE & 1) x = next(tile, x); else x = -next(tile, next(tile, x));",
    (getInput, g) => (g & 1 ? getInput(1) : -getInput(2)),
  ],
  [
    "in a loop whose bounds differ by work-item",
    "for (int j = i; j < SIZE * (group + 2); j += SIZE) x = next(tile, x);",
    (getInput, g) => getInput(g + 2),
  ],
  [
    "around a loop whose trip count differs by work-item",
    "for (int j = 0; j < 2; j++) { for (int t = x & 3; t > 0; t--) x += 4; x = next(tile, x); }",
    (getInput) => getInput(2) + 8 * (getInput(2) & 3),
  ],
  [
    "in nested loops with break and continue",
    `for (int j = i; ; j++) {
      if (j == i + 1) continue;
      for (int t = x; t < 100000; t += 50000) x = next(tile, x);
      if (j == i + 2) break;
    }`,
    (getInput) => getInput(4),
  ],
  [
    "with values live across them",
    "long wide = (long)x << 33; float2 v = (float2)(x, 1); bool odd = x & 1; " +
      "x = next(tile, x); x += (wide >> 32) + (int)(v.x + v.y) + odd;",
    (getInput) => getInput(1) + 3 * getInput(0) + 1 + (getInput(0) & 1),
  ],
  [
    "with a private array live across them",
    "int a[40]; for (int j = 0; j < 40; j++) a[j] = x * j; x = a[next(tile, x) % 40];",
    (getInput) => getInput(0) * (getInput(1) % 40),
  ],
  [
    "with a private array live in a loop whose bounds differ",
    "int a[3], n = 0; for (int j = i; j < 3 * SIZE; j += SIZE) a[n++] = x = next(tile, x); " +
      "x = a[0] + 2 * a[1] + 4 * a[2];",
    (getInput) => getInput(1) + 2 * getInput(2) + 4 * getInput(3),
  ],
  [
    "in a switch that falls through",
    "switch (get_global_id(0) / SIZE) { case 0: x = next(tile, x); case 1: x = next(tile, x); break; default: x++; }",
    (getInput, g) => (g === 2 ? getInput(0) + 1 : getInput(2 - g)),
  ],
  [
    "in a loop made of goto",
    "int n = i; again: x = next(tile, x); if (++n < i + 3) goto again;",
    (getInput) => getInput(3),
  ],
  ["in a condition", "int n = i; while (x = next(tile, x), n++ < i + 1) x++;", (getInput) => getInput(2) + 1],
  ["on the right of &&", "x > 0 && (x = next(tile, x));", (getInput) => getInput(1)],
  [
    "that order global memory",
    "p[get_global_id(0)] = 2 * x; barrier(CLK_GLOBAL_MEM_FENCE); " +
      "x = p[group * SIZE + (i + 1) % SIZE]; barrier(CLK_GLOBAL_MEM_FENCE);",
    (getInput) => 2 * getInput(1),
  ],
];

export function createBarrierCases(): Case[] {
  return placements.map(([placement, statements, reference]) => ({
    area: "basic",
    name: `barriers ${placement}`,
    async run({ context, mode }): Promise<void> {
      // Covers group sizes that are and are not a multiple of the SIMD width.
      for (const size of mode === "full" ? [1, 2, 21, 32, 100, 256] : [32, 21]) {
        const inputs = createRange(3 * size, (i) => 1 + ((i * 37) % 101));
        const expected = createRange(inputs.length, (i) => {
          const group = Math.floor(i / size);
          return reference((distance) => getElement(inputs, group * size + ((i + distance) % size)), group);
        });
        const data = Int32Array.from(inputs);
        await runKernel(context, createKernelSource(statements, size), {
          global: [data.length],
          local: [size],
          args: [data],
        });
        expectEqual(data, expected, `groups of ${size}: p`);
      }
    },
  }));
}
