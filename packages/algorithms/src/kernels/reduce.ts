import type { KernelSource } from "../support/workspace.ts";
import { accumulatorSource } from "./accumulator.ts";

/** Each work-group reduces one tile, in a fixed order. Adjacent work-items read adjacent elements. */
export const reduceTilesKernel: KernelSource = {
  name: "reduce_tiles",
  text: /* c */ `${accumulatorSource}
#define TILE_LENGTH (GROUP_SIZE * BLOCK_COUNT * BLOCK_LENGTH)

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void reduce_tiles(INPUT_PARAMETERS, uint length, global Accumulator *totals) {
  local Accumulator shared[GROUP_SIZE];
  uint id = get_local_id(0), start = get_group_id(0) * TILE_LENGTH;
  uint remaining = length - start;
  Accumulator total = EMPTY;
  if (remaining >= TILE_LENGTH) {
#pragma nounroll
    for (uint block = 0; block < BLOCK_COUNT; block++) {
      Accumulator part = EMPTY;
#pragma unroll UNROLL_COUNT
      for (uint k = 0; k < BLOCK_LENGTH; k++) {
        uint index = start + (block * BLOCK_LENGTH + k) * GROUP_SIZE + id;
        part = combine(part, LOAD(index));
      }
      total = combine(total, part);
    }
  } else {
#pragma nounroll
    for (uint block = 0; block < BLOCK_COUNT; block++) {
      if (block * BLOCK_LENGTH * GROUP_SIZE >= remaining) continue;
      Accumulator part = EMPTY;
#pragma unroll UNROLL_COUNT
      for (uint k = 0; k < BLOCK_LENGTH; k++) {
        uint index = start + (block * BLOCK_LENGTH + k) * GROUP_SIZE + id;
        if (index < length) part = combine(part, LOAD(index));
      }
      total = combine(total, part);
    }
  }
  shared[id] = total;
#pragma unroll
  for (uint width = GROUP_SIZE / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < width) shared[id] = combine(shared[id], shared[id + width]);
  }
  if (id == 0) totals[get_group_id(0)] = shared[0];
}`,
};
