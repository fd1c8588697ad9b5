/**
 * Each work-group compacts one tile. `prefixes` is the inclusive scan of the number of elements that each tile keeps.
 */
import type { KernelSource } from "../support/workspace.ts";
import { counterSource, groupScanSource } from "./accumulator.ts";
import { batchSource } from "./batch.ts";

const commonSource = /* c */ `
#define PARAMETERS INPUT_PARAMETERS, uint length, global const uint *prefixes, global ELEMENT *output
`;

export const cpuCompactKernel: KernelSource = {
  name: "compact_chunks",
  text: /* c */ `${commonSource}${batchSource}
// Storing every element avoids an unpredictable branch. The next element that is kept overwrites a rejected one.
#define APPEND(element, index) { \\
  if (destination < end) output[destination] = (element); \\
  destination += KEEPS(element, index); \\
}

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void compact_chunks(PARAMETERS) {
  uint tile = get_global_id(0), start = tile * TILE_LENGTH, count = min((uint)TILE_LENGTH, length - start);
  uint destination = tile > 0 ? prefixes[tile - 1] : 0, end = prefixes[tile];
#pragma nounroll
  for (uint batch = 0; batch < count / BATCH_LENGTH; batch++) {
    uint first = start + batch * BATCH_LENGTH;
    ELEMENT elements[BATCH_LENGTH];
    FOR_BATCH(k) elements[k] = input[first + k];
    FOR_BATCH(k) APPEND(elements[k], first + k)
  }
#pragma nounroll
  for (uint k = 0; k < count % BATCH_LENGTH; k++) {
    uint index = start + count - count % BATCH_LENGTH + k;
    APPEND(input[index], index)
  }
}`,
};

export const gpuCompactKernel: KernelSource = {
  name: "compact_tiles",
  text: /* c */ `${commonSource}${counterSource}${groupScanSource}
#define ITEM_COUNT (TILE_LENGTH / GROUP_SIZE)

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void compact_tiles(PARAMETERS) {
  local PROMOTED tile[TILE_LENGTH];
  local uint storage[SCAN_STORAGE_LENGTH];
  uint id = get_local_id(0), start = get_group_id(0) * TILE_LENGTH, kept_bits = 0, kept_count;
  uint destination = start > 0 ? prefixes[get_group_id(0) - 1] : 0;
  PROMOTED items[ITEM_COUNT];
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) tile[k * GROUP_SIZE + id] = input[min(start + k * GROUP_SIZE + id, length - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = start + id * ITEM_COUNT + k;
    items[k] = tile[id * ITEM_COUNT + k];
    if (index < length && KEEPS(items[k], index)) kept_bits |= 1u << k;
  }
  uint position = scan_group(storage, popcount(kept_bits), &kept_count);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++)
    if (kept_bits >> k & 1) tile[position++] = items[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = id; k < kept_count; k += GROUP_SIZE) output[destination + k] = tile[k];
}`,
};
