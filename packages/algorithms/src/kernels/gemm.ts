/**
 * A packed operand is a sequence of panels. A panel has, for each of the `depth` terms of the sum, `PANEL_WIDTH` rows
 * of A or columns of B, padded with zeros. So the product kernels read memory in order, whatever the transposition.
 */
import type { KernelSource } from "../support/workspace.ts";

const commonSource = /* c */ `
#define OUTPUT_PARAMETERS \\
  global ELEMENT *output, uint row_count, uint column_count, uint depth, NUMBER alpha, NUMBER beta
#define STORE(row, column, sum) \\
  if ((row) < row_count && (column) < column_count) { \\
    uint index = (row) * column_count + (column); \\
    output[index] = READS_OUTPUT ? alpha * (sum) + beta * (NUMBER)output[index] : alpha * (sum); \\
  }
`;

export const packKernel: KernelSource = {
  name: "pack_panels",
  text: /* c */ `
kernel void pack_panels(global const ELEMENT *matrix, global NUMBER *panels, uint extent, uint depth) {
  uint lane = get_global_id(LANE_AXIS), term = get_global_id(1 - LANE_AXIS), panel = get_global_id(2);
  uint line = panel * PANEL_WIDTH + lane;
  panels[(panel * depth + term) * PANEL_WIDTH + lane] =
      line < extent ? matrix[IS_DEPTH_MAJOR ? term * extent + line : line * depth + term] : 0;
}`,
};

/** For small and narrow matrices, which padding would enlarge severalfold. */
export const directKernel: KernelSource = {
  name: "multiply_directly",
  text: /* c */ `${commonSource}
kernel void multiply_directly(global const ELEMENT *a, global const ELEMENT *b, OUTPUT_PARAMETERS) {
  uint column = get_global_id(0), row = get_global_id(1);
  NUMBER sum = 0;
  for (uint term = 0; term < depth; term++) {
    NUMBER left = a[TRANSPOSES_A ? term * row_count + row : row * depth + term];
    NUMBER right = b[TRANSPOSES_B ? column * depth + term : term * column_count + column];
    sum = MULTIPLY_ADD(left, right, sum);
  }
  STORE(row, column, sum)
}`,
};

/** A work-item accumulates one column of a tile, so a gang keeps the tile in vector registers. */
export const cpuProductKernel: KernelSource = {
  name: "multiply_columns",
  text: /* c */ `${commonSource}
__attribute__((reqd_work_group_size(TILE_WIDTH, 1, 1)))
kernel void multiply_columns(global const NUMBER *a, global const NUMBER *b, OUTPUT_PARAMETERS) {
  // Consecutive groups share a panel of B, which stays in the cache.
  uint a_panel_count = (row_count + TILE_HEIGHT - 1) / TILE_HEIGHT;
  uint a_panel = get_group_id(0) % a_panel_count, b_panel = get_group_id(0) / a_panel_count, lane = get_local_id(0);
  a += a_panel * depth * TILE_HEIGHT;
  b += b_panel * depth * TILE_WIDTH + lane;
  NUMBER sums[TILE_HEIGHT] = {0};
  for (uint term = 0; term < depth; term++) {
    NUMBER right = b[term * TILE_WIDTH];
#pragma unroll
    for (uint k = 0; k < TILE_HEIGHT; k++) sums[k] = MULTIPLY_ADD(a[term * TILE_HEIGHT + k], right, sums[k]);
  }
#pragma unroll
  for (uint k = 0; k < TILE_HEIGHT; k++) STORE(a_panel * TILE_HEIGHT + k, b_panel * TILE_WIDTH + lane, sums[k])
}`,
};

/** A work-item accumulates 8 x 8 elements of a square tile, as four blocks of 4 x 4 that are half a tile apart. */
export const gpuProductKernel: KernelSource = {
  name: "multiply_tiles",
  text: /* c */ `${commonSource}
#define SIDE (TILE_WIDTH / 8)
#define GROUP_SIZE (SIDE * SIDE)
#define STEP_DEPTH 8
#define LOAD_COUNT (STEP_DEPTH * TILE_WIDTH / GROUP_SIZE)
#define SPREAD(position, k) ((k) / 4 * (TILE_WIDTH / 2) + 4 * (position) + (k) % 4)
#define UNROLLED_FOR(k, count) _Pragma("unroll") for (uint k = 0; k < (count); k++)

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void multiply_tiles(global const NUMBER *a, global const NUMBER *b, OUTPUT_PARAMETERS) {
  local NUMBER a_tile[STEP_DEPTH * TILE_WIDTH] __attribute__((aligned(16)));
  local NUMBER b_tile[STEP_DEPTH * TILE_WIDTH] __attribute__((aligned(16)));
  uint b_panel_count = (column_count + TILE_WIDTH - 1) / TILE_WIDTH, panel_length = depth * TILE_WIDTH;
  uint a_panel = get_group_id(0) / b_panel_count, b_panel = get_group_id(0) % b_panel_count;
  uint id = get_local_id(0), x = id % SIDE, y = id / SIDE;
  a += a_panel * panel_length;
  b += b_panel * panel_length;
  NUMBER sums[8][8] = {{0}}, next_a[LOAD_COUNT], next_b[LOAD_COUNT];
#define PREFETCH(start) \\
  UNROLLED_FOR(k, LOAD_COUNT) { \\
    uint index = (start) + k * GROUP_SIZE + id; \\
    next_a[k] = index < panel_length ? a[index] : 0; \\
    next_b[k] = index < panel_length ? b[index] : 0; \\
  }
  PREFETCH(0)
  for (uint start = 0; start < panel_length; start += STEP_DEPTH * TILE_WIDTH) {
    UNROLLED_FOR(k, LOAD_COUNT) {
      a_tile[k * GROUP_SIZE + id] = next_a[k];
      b_tile[k * GROUP_SIZE + id] = next_b[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    PREFETCH(start + STEP_DEPTH * TILE_WIDTH)
    UNROLLED_FOR(term, STEP_DEPTH) {
      NUMBER left[8], right[8];
      UNROLLED_FOR(k, 8) left[k] = a_tile[term * TILE_WIDTH + SPREAD(y, k)];
      UNROLLED_FOR(k, 8) right[k] = b_tile[term * TILE_WIDTH + SPREAD(x, k)];
      UNROLLED_FOR(i, 8) UNROLLED_FOR(j, 8) sums[i][j] = MULTIPLY_ADD(left[i], right[j], sums[i][j]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  UNROLLED_FOR(i, 8) UNROLLED_FOR(j, 8)
    STORE(a_panel * TILE_WIDTH + SPREAD(y, i), b_panel * TILE_WIDTH + SPREAD(x, j), sums[i][j])
}`,
};
