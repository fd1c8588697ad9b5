/**
 * A stable radix sort, from the least significant byte. `KEY` and `VALUE` are unsigned types with the size of the
 * elements.
 */
import type { KernelSource } from "../support/workspace.ts";
import { counterSource, groupScanSource } from "./accumulator.ts";
import { batchSource } from "./batch.ts";

const commonSource = /* c */ `
#define SIGN_BIT ((KEY)1 << (8 * sizeof(KEY) - 1))
#define SCATTER_PARAMETERS \\
  global const KEY *keys, global KEY *sorted_keys, global const VALUE *values, global VALUE *sorted_values, uint length

// Maps a key's bits to an unsigned integer with the order of TypedArray.sort: -0 before 0, and every NaN last.
KEY encode_key(KEY key) {
#if IS_FLOAT
  KEY sign_mask = -(KEY)(key >> (8 * sizeof(KEY) - 1));
  KEY nan_mask = -(KEY)((KEY)(key & ~SIGN_BIT) > INFINITY_BITS);
  key = (key ^ (sign_mask | SIGN_BIT)) | nan_mask;
#elif IS_SIGNED
  key ^= SIGN_BIT;
#endif
  return IS_DESCENDING ? ~key : key;
}

uint get_digit(KEY key, uint shift) {
  return (uint)(encode_key(key) >> shift) & 255;
}
`;

/** The steps of a pass over the `count` keys from `start`, for one work-item. */
const chunkSource = /* c */ `${commonSource}${batchSource}
void count_digits(global const KEY *keys, uint start, uint count, uint shift, uint *counters) {
#pragma nounroll
  for (uint digit = 0; digit < 256; digit++) counters[digit] = 0;
#pragma nounroll
  for (uint batch = 0; batch < count / BATCH_LENGTH; batch++) {
    uint digits[BATCH_LENGTH];
    FOR_BATCH(k) digits[k] = get_digit(keys[start + batch * BATCH_LENGTH + k], shift);
    FOR_BATCH(k) counters[digits[k]]++;
  }
#pragma nounroll
  for (uint k = 0; k < count % BATCH_LENGTH; k++) counters[get_digit(keys[start + count - 1 - k], shift)]++;
}

// offsets has the first destination of each digit.
void scatter_keys(global const KEY *keys, global KEY *sorted_keys, global const VALUE *values,
                  global VALUE *sorted_values, uint start, uint count, uint shift, uint *offsets) {
#pragma nounroll
  for (uint batch = 0; batch < count / BATCH_LENGTH; batch++) {
    uint first = start + batch * BATCH_LENGTH, destinations[BATCH_LENGTH];
    KEY batch_keys[BATCH_LENGTH];
    VALUE batch_values[BATCH_LENGTH];
    FOR_BATCH(k) batch_keys[k] = keys[first + k];
    FOR_BATCH(k) if (HAS_VALUES) batch_values[k] = values[first + k];
    FOR_BATCH(k) destinations[k] = offsets[get_digit(batch_keys[k], shift)]++;
    FOR_BATCH(k) sorted_keys[destinations[k]] = batch_keys[k];
    FOR_BATCH(k) if (HAS_VALUES) sorted_values[destinations[k]] = batch_values[k];
  }
#pragma nounroll
  for (uint k = 0; k < count % BATCH_LENGTH; k++) {
    uint source = start + count - count % BATCH_LENGTH + k, destination = offsets[get_digit(keys[source], shift)]++;
    sorted_keys[destination] = keys[source];
    if (HAS_VALUES) sorted_values[destination] = values[source];
  }
}
`;

/** One work-item counts each chunk. */
export const cpuCountKernel: KernelSource = {
  name: "count_chunk_digits",
  text: /* c */ `${chunkSource}
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void count_chunk_digits(global const KEY *keys, uint length, uint chunk_length, uint shift,
                               global uint *counts) {
  uint counters[256], chunk = get_global_id(0), start = chunk * chunk_length;
  count_digits(keys, start, min(chunk_length, length - start), shift, counters);
#pragma nounroll
  for (uint digit = 0; digit < 256; digit++) counts[chunk * 256 + digit] = counters[digit];
}`,
};

/** One work-item scatters each chunk. There are few chunks, so each sums the counts itself. */
export const cpuScatterKernel: KernelSource = {
  name: "scatter_chunks",
  text: /* c */ `${chunkSource}
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void scatter_chunks(SCATTER_PARAMETERS, uint chunk_length, uint shift, global const uint *counts) {
  uint offsets[256], chunk = get_global_id(0), total = 0;
#pragma nounroll
  for (uint digit = 0; digit < 256; digit++) {
    for (uint other = 0; other < get_global_size(0); other++) {
      if (other == chunk) offsets[digit] = total;
      total += counts[other * 256 + digit];
    }
  }
  uint start = chunk * chunk_length;
  scatter_keys(keys, sorted_keys, values, sorted_values, start, min(chunk_length, length - start), shift, offsets);
}`,
};

/** For a short array: one work-item makes all passes, which alternate between the array and its spare. */
export const cpuSerialKernel: KernelSource = {
  name: "sort_serially",
  text: /* c */ `${chunkSource}
void sort_by_digit(SCATTER_PARAMETERS, uint shift, uint *offsets) {
  count_digits(keys, 0, length, shift, offsets);
  uint total = 0;
#pragma nounroll
  for (uint batch = 0; batch < 256 / BATCH_LENGTH; batch++) {
    FOR_BATCH(k) {
      uint count = offsets[batch * BATCH_LENGTH + k];
      offsets[batch * BATCH_LENGTH + k] = total;
      total += count;
    }
  }
  scatter_keys(keys, sorted_keys, values, sorted_values, 0, length, shift, offsets);
}

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void sort_serially(global KEY *keys, global KEY *spare_keys, global VALUE *values, global VALUE *spare_values,
                          uint length) {
  uint offsets[256];
#pragma nounroll
  for (uint pair = 0; pair < (uint)(sizeof(KEY) + 1) / 2; pair++) {
    sort_by_digit(keys, spare_keys, values, spare_values, length, 16 * pair, offsets);
    if (sizeof(KEY) > 1) sort_by_digit(spare_keys, keys, spare_values, values, length, 16 * pair + 8, offsets);
  }
}`,
};

/** For a short array: a key's destination is the number of keys that precede it. */
export const rankKernel: KernelSource = {
  name: "sort_by_rank",
  text: /* c */ `${commonSource}
// RANK_LANES work-items share each key, and each compares it with a part of the array.
__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void sort_by_rank(SCATTER_PARAMETERS) {
  local uint ranks[GROUP_SIZE];
  uint id = get_local_id(0), index = get_global_id(0) / RANK_LANES, rank = 0;
  KEY key = keys[min(index, length - 1)], code = encode_key(key);
  for (uint other = id % RANK_LANES; other < length; other += RANK_LANES) {
    KEY other_code = encode_key(keys[other]);
    rank += (other_code < code) | ((other_code == code) & (other < index));
  }
  ranks[id] = rank;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id % RANK_LANES != 0 || index >= length) return;
  for (uint k = 1; k < RANK_LANES; k++) rank += ranks[id + k];
  sorted_keys[rank] = key;
  if (HAS_VALUES) sorted_values[rank] = values[index];
}`,
};

/** Counts each tile's digits, in digit-major order, so that their scan gives the destinations. */
export const gpuCountKernel: KernelSource = {
  name: "count_tile_digits",
  text: /* c */ `${commonSource}
__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void count_tile_digits(global const KEY *keys, uint length, uint shift, global uint *counts) {
  local uint counters[256];
  uint id = get_local_id(0), start = get_group_id(0) * GROUP_SIZE * ITEM_COUNT, digits[ITEM_COUNT];
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++)
    digits[k] = get_digit(keys[min(start + k * GROUP_SIZE + id, length - 1)], shift);
  for (uint digit = id; digit < 256; digit += GROUP_SIZE) counters[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++)
    if (start + k * GROUP_SIZE + id < length) atomic_inc(&counters[digits[k]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint digit = id; digit < 256; digit += GROUP_SIZE)
    counts[digit * get_num_groups(0) + get_group_id(0)] = counters[digit];
}`,
};

/** Sorts a tile by its digit in local memory first, so that adjacent work-items store to adjacent addresses. */
export const gpuScatterKernel: KernelSource = {
  name: "scatter_tiles",
  text: /* c */ `${commonSource}${counterSource}${groupScanSource}
#define TILE_LENGTH (GROUP_SIZE * ITEM_COUNT)
#define PAD(index) ((index) + (index) / 32)
#define COUNTER_LENGTH (PAD(8 * GROUP_SIZE) > 256 ? PAD(8 * GROUP_SIZE) : 256)

// An entry has its digit above bit 16, and its index in the tile below. Sorts the entries by 4 bits, stably.
// Each work-item has 16 counters of 16 bits, with those of the values n and n + 8 in one word.
void sort_by_nibble(local uint *entries, local uint *counters, local uint *storage, uint shift) {
  uint id = get_local_id(0), items[ITEM_COUNT], ranks[ITEM_COUNT], words[8], sum = 0, total;
#pragma unroll
  for (uint k = 0; k < 8; k++) counters[PAD(k * GROUP_SIZE + id)] = 0;
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    items[k] = entries[id * ITEM_COUNT + k];
    uint nibble = items[k] >> shift, slot = PAD((nibble & 7) * GROUP_SIZE + id);
    ranks[k] = counters[slot];
    counters[slot] = ranks[k] + (1u << (nibble & 8) * 2);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < 8; k++) {
    words[k] = sum;
    sum += counters[PAD(id * 8 + k)];
  }
  uint prefix = scan_group(storage, sum, &total);
#pragma unroll
  for (uint k = 0; k < 8; k++) counters[PAD(id * 8 + k)] = prefix + (total << 16) + words[k];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint nibble = items[k] >> shift;
    uint word = ranks[k] + counters[PAD((nibble & 7) * GROUP_SIZE + id)];
    entries[word >> (nibble & 8) * 2 & 0xffff] = items[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void scatter_tiles(SCATTER_PARAMETERS, uint shift, global const uint *prefixes) {
  local uint entries[TILE_LENGTH], counters[COUNTER_LENGTH], storage[SCAN_STORAGE_LENGTH];
  uint id = get_local_id(0), start = get_group_id(0) * TILE_LENGTH, count = min((uint)TILE_LENGTH, length - start);
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = k * GROUP_SIZE + id, digit = get_digit(keys[start + min(index, count - 1)], shift);
    entries[index] = (index < count ? digit : 255) << 16 | index;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
  for (uint nibble_shift = 16; nibble_shift < 24; nibble_shift += 4)
    sort_by_nibble(entries, counters, storage, nibble_shift);

  // The counters now hold, for each digit, the distance from an index in the sorted tile to its destination.
  uint items[ITEM_COUNT];
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = k * GROUP_SIZE + id;
    items[k] = entries[index];
    if (index == 0 || entries[index - 1] >> 16 != items[k] >> 16) counters[items[k] >> 16 & 255] = -index;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint digit = id; digit < 256; digit += GROUP_SIZE) {
    uint slot = digit * get_num_groups(0) + get_group_id(0);
    counters[digit] += slot > 0 ? prefixes[slot - 1] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  KEY moved_keys[ITEM_COUNT];
  VALUE moved_values[ITEM_COUNT];
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint source = start + min(items[k] & 0xffff, count - 1);
    moved_keys[k] = keys[source];
    if (HAS_VALUES) moved_values[k] = values[source];
  }
#pragma unroll
  for (uint k = 0; k < ITEM_COUNT; k++) {
    uint index = k * GROUP_SIZE + id, destination = counters[items[k] >> 16 & 255] + index;
    if (index < count) {
      sorted_keys[destination] = moved_keys[k];
      if (HAS_VALUES) sorted_values[destination] = moved_values[k];
    }
  }
}`,
};
