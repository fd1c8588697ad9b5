import type { Case, CaseEnvironment } from "../case.ts";
import { expectEqual } from "../support/expect.ts";
import { launch } from "../support/kernel.ts";
import { computeProduct, createRange, getElement } from "../support/lists.ts";

interface Grid {
  readonly global: readonly number[];
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
}

/** Each work-item adds to its own element, which detects one that runs twice. `visit` uses no work-group queries. */
const source = `
  size_t get_relative_id(uint axis) { return get_global_id(axis) - get_global_offset(axis); }
  size_t cell() {
    return get_relative_id(0) + get_global_size(0) * (get_relative_id(1) + get_global_size(1) * get_relative_id(2));
  }
  kernel void visit(global uint *out) {
    out[cell()] += get_work_dim() + 3 * get_global_id(0) + 1009 * get_global_id(1) + 100003 * get_global_id(2);
  }
  kernel void visit_groups(global uint *out, uint4 size) {
    visit(out);
    for (uint axis = 0; axis < 3; axis++) {
      bool agrees = (size[axis] == 0 || get_local_size(axis) == size[axis])
        && get_local_id(axis) < get_local_size(axis)
        && get_num_groups(axis) * get_local_size(axis) == get_global_size(axis)
        && get_group_id(axis) * get_local_size(axis) + get_local_id(axis) == get_relative_id(axis);
      if (!agrees) out[cell()] = 0;
    }
  }`;

export function createThreadDimensionCases(): Case[] {
  const byName: Record<string, (environment: CaseEnvironment) => Grid[]> = {
    "1D": () => [{ global: [1] }, { global: [10_007] }, { global: [255], local: [17] }],
    "2D": () => [{ global: [1, 67] }, { global: [131, 37] }, { global: [48, 30], local: [3, 10] }],
    "3D": () => [{ global: [7, 5, 3] }, { global: [32, 6, 10], local: [16, 2, 5] }],
    offsets: () => [
      { global: [33], offset: [2 ** 31 - 16] },
      { global: [20, 6, 4], local: [5, 3, 2], offset: [3, 100, 7] },
    ],
    "the largest group": ({ context }) => {
      const { maxWorkGroupSize, maxWorkItemSizes } = context.device.limits;
      return maxWorkItemSizes.map((maximum, axis) => {
        const local = createRange(axis + 1, (index) => (index === axis ? Math.min(maximum, maxWorkGroupSize) : 1));
        return { global: local.map((size) => 2 * size), local };
      });
    },
    "more than 65,535 groups": ({ mode }) => [
      { global: [70_001], local: [1] },
      ...(mode === "full"
        ? [
            { global: [2, 70_001], local: [2, 1] },
            { global: [1, 2, 70_001], local: [1, 1, 1] },
          ]
        : []),
    ],
  };
  return Object.entries(byName).map(([name, getGrids]) => ({
    area: "thread_dimensions",
    name,
    async run(environment): Promise<void> {
      const program = await environment.context.buildProgram(source);
      for (const grid of getGrids(environment)) {
        const expected = computeExpectedOutput(grid);
        const size = createRange(4, (axis) => grid.local?.[axis] ?? 0);
        for (const [kernel, rest] of Object.entries({ visit: [], visit_groups: [size] })) {
          const out = new Uint32Array(expected.length);
          await launch(program, { kernel, ...grid, args: [out, ...rest] });
          expectEqual(out, expected, `${kernel} over ${JSON.stringify(grid)}: out`);
        }
      }
    },
  }));
}

function computeExpectedOutput({ global, offset = [] }: Grid): number[] {
  const weights = [3, 1009, 100_003];
  const count = computeProduct(global);
  return createRange(count, (cell) => {
    let [sum, rest] = [global.length, cell];
    for (const [axis, size] of global.entries()) {
      sum += ((rest % size) + (offset[axis] ?? 0)) * getElement(weights, axis);
      rest = Math.floor(rest / size);
    }
    return sum >>> 0;
  });
}
