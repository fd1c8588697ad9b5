/**
 * Each work-group scans one tile, and keeps the order of the operands. `prefixes` is the inclusive scan of the tiles'
 * totals. With `STORES_TOTALS`, a kernel stores only its tile's total.
 */
import type { KernelSource } from "../support/workspace.ts";
import { accumulatorSource, groupScanSource } from "./accumulator.ts";
import { lookBackSource } from "./look-back.ts";

const commonSource = /* c */ `${accumulatorSource}
#define TILE_LENGTH (GROUP_SIZE * ITEM_COUNT)

Accumulator load_prefix(global const Accumulator *prefixes) {
  return STORES_TOTALS || get_group_id(0) == 0 ? EMPTY : prefixes[get_group_id(0) - 1];
}

// In a segmented scan, no element precedes the head of a segment.
Accumulator get_exclusive(Accumulator preceding, Accumulator item) {
#if HAS_HEAD
  if (item.tag) return EMPTY;
#endif
  return preceding;
}
`;

/** The work-group is one sub-group, which scans a row of the tile at a time in SIMD lanes. */
export const cpuScanKernel: KernelSource = {
  name: "scan_rows",
  text: /* c */ `${commonSource}
Accumulator shuffle_accumulator(Accumulator source, uint lane) {
  source.value = sub_group_shuffle(source.value, lane % GROUP_SIZE);
#if HAS_TAG
  source.tag = sub_group_shuffle(source.tag, lane % GROUP_SIZE);
#endif
  return source;
}

Accumulator shift_up(Accumulator source, uint distance) {
  uint lane = get_sub_group_local_id();
  Accumulator shifted = shuffle_accumulator(source, lane - distance);
  return lane >= distance ? shifted : EMPTY;
}

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1), intel_reqd_sub_group_size(GROUP_SIZE)))
kernel void scan_rows(INPUT_PARAMETERS, uint length, global const Accumulator *prefixes, global OUTPUT *output) {
  uint start = get_group_id(0) * TILE_LENGTH;
  uint row_count = min((uint)ITEM_COUNT, (length - start + GROUP_SIZE - 1) / GROUP_SIZE);
  Accumulator prefix = load_prefix(prefixes), total = EMPTY;
  for (uint row = 0; row < row_count; row++) {
    uint index = start + row * GROUP_SIZE + get_local_id(0);
    Accumulator item = index < length ? LOAD(index) : EMPTY;
    Accumulator scanned = item;
#pragma unroll
    for (uint distance = 1; distance < GROUP_SIZE; distance *= 2)
      scanned = combine(shift_up(scanned, distance), scanned);
#if !STORES_TOTALS
    Accumulator result = combine(prefix, combine(total, IS_EXCLUSIVE ? shift_up(scanned, 1) : scanned));
    if (index < length) output[index] = TO_OUTPUT(IS_EXCLUSIVE ? get_exclusive(result, item) : result);
#endif
    total = combine(total, shuffle_accumulator(scanned, GROUP_SIZE - 1));
  }
#if STORES_TOTALS
  if (get_local_id(0) == 0) output[get_group_id(0)] = total;
#endif
}`,
};

/**
 * Each work-item scans a run of the tile in local memory. `ITEM_COUNT` is odd, which avoids bank conflicts. With
 * `LOOKS_BACK`, the work-groups exchange their totals through `state` instead, so the input is read only once.
 */
const runsSource = /* c */ `${commonSource}${groupScanSource}
#if LOOKS_BACK
${lookBackSource}
#endif

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void scan_runs(INPUT_PARAMETERS, uint length, PREFIX_PARAMETER, global OUTPUT *output) {
  local Accumulator tile[TILE_LENGTH], storage[SCAN_STORAGE_LENGTH];
#if LOOKS_BACK
  local uint claimed_index;
  uint tile_index = claim_tile(state, &claimed_index);
#else
  uint tile_index = get_group_id(0);
  Accumulator prefix = load_prefix(prefixes);
#endif
  uint id = get_local_id(0), start = tile_index * TILE_LENGTH;
  Accumulator items[ITEM_COUNT], run_total = EMPTY, total;
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = start + k * GROUP_SIZE + id;
    items[k] = index < length ? LOAD(index) : EMPTY;
  }
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) tile[k * GROUP_SIZE + id] = items[k];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) run_total = combine(run_total, tile[id * ITEM_COUNT + k]);
  Accumulator running = scan_group(storage, run_total, &total);
#if STORES_TOTALS
  if (id == 0) output[tile_index] = total;
#else
#if LOOKS_BACK
  Accumulator prefix = look_back(state, storage, tile_index, total);
#endif
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    Accumulator item = tile[id * ITEM_COUNT + k], next = combine(running, item);
    tile[id * ITEM_COUNT + k] = IS_EXCLUSIVE ? get_exclusive(combine(prefix, running), item) : combine(prefix, next);
    running = next;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = start + k * GROUP_SIZE + id;
    if (index < length) output[index] = TO_OUTPUT(tile[k * GROUP_SIZE + id]);
  }
#endif
}`;

export const gpuScanKernel: KernelSource = {
  name: "scan_runs",
  text: `#define LOOKS_BACK 0\n#define PREFIX_PARAMETER global const Accumulator *prefixes\n${runsSource}`,
};

export const singlePassScanKernel: KernelSource = {
  name: "scan_runs",
  text: `#define LOOKS_BACK 1\n#define PREFIX_PARAMETER global atomic_uint *state\n${runsSource}`,
  options: "-cl-std=CL3.0 -cl-uniform-work-group-size",
};
