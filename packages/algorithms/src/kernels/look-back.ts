/** The bytes of `state` before the records. The counter has a cache line to itself. */
const headerSize = 128;

/** There is a record for each tile and each block, with twice the size of a value. */
export const getLookBackStateSize = (tileCount: number, valueSize: number): number =>
  headerSize + 4 * tileCount * valueSize;

/**
 * Defines `claim_tile` and `look_back`, given `scan_group`. A work-group publishes its tile's total, and waits for
 * those of the earlier tiles of its block and of the earlier blocks. Unlike in a decoupled look-back, timing cannot
 * change the order of the operations.
 *
 * `state` starts as zeros. Each word of a record has 16 bits of the value and its own ready bit, so no fence is needed.
 */
export const lookBackSource: string = /* c */ `
#define WORD_COUNT (sizeof(VALUE) / 2)
#define READY_BIT 0x10000u
#define HEAD_BIT 0x20000u
#define RELAXED memory_order_relaxed, memory_scope_device

typedef union { VALUE value; uint words[WORD_COUNT / 2]; } Bits;

// Tiles are numbered in the order in which their work-groups start, so none waits for one that has not started.
uint claim_tile(global atomic_uint *state, local uint *index) {
  if (get_local_id(0) == 0) *index = atomic_fetch_add_explicit(state, 1, RELAXED);
  barrier(CLK_LOCAL_MEM_FENCE);
  // The bound lets the host prove that the stores need no checks.
  return min(*index, (uint)get_num_groups(0) - 1);
}

void publish_total(global atomic_uint *records, uint index, Accumulator total) {
  Bits bits = {total.value};
  uint flags = READY_BIT;
#if HAS_HEAD
  if (total.tag) flags |= HEAD_BIT;
#endif
#pragma unroll
  for (uint k = 0; k < WORD_COUNT; k++) {
    uint part = (bits.words[k / 2] >> (k % 2 * 16)) & 0xffff;
    if (get_local_id(0) == 0) atomic_store_explicit(records + index * WORD_COUNT + k, part | flags, RELAXED);
  }
}

Accumulator wait_for_total(global atomic_uint *records, uint index) {
  uint words[WORD_COUNT], flags;
  do {
    flags = READY_BIT | HEAD_BIT;
#pragma unroll
    for (uint k = 0; k < WORD_COUNT; k++) {
      words[k] = atomic_load_explicit(records + index * WORD_COUNT + k, RELAXED);
      flags &= words[k];
    }
  } while (!(flags & READY_BIT));
  Bits bits;
#pragma unroll
  for (uint k = 0; k < WORD_COUNT / 2; k++) bits.words[k] = (words[2 * k] & 0xffff) | (words[2 * k + 1] << 16);
  return create_accumulator(bits.value, (flags & HEAD_BIT) != 0);
}

// Returns the total of all earlier tiles. A block has GROUP_SIZE tiles.
Accumulator look_back(global atomic_uint *state, local Accumulator *storage, uint tile_index, Accumulator total) {
  uint id = get_local_id(0), block = tile_index / GROUP_SIZE, position = tile_index % GROUP_SIZE;
  global atomic_uint *tile_records = state + ${headerSize / 4};
  global atomic_uint *block_records = tile_records + get_num_groups(0) * WORD_COUNT;
  Accumulator tiles_total, blocks_total, part = EMPTY;
  publish_total(tile_records, tile_index, total);
  barrier(CLK_LOCAL_MEM_FENCE);
  scan_group(storage, id < position ? wait_for_total(tile_records, block * GROUP_SIZE + id) : EMPTY, &tiles_total);
  // Publishing before the wait for earlier blocks keeps the blocks from forming a chain.
  if (position == GROUP_SIZE - 1) publish_total(block_records, block, combine(tiles_total, total));
  barrier(CLK_LOCAL_MEM_FENCE);

  uint run_length = (block + GROUP_SIZE - 1) / GROUP_SIZE;
  for (uint other = id * run_length; other < min(block, (id + 1) * run_length); other++)
    part = combine(part, wait_for_total(block_records, other));
  scan_group(storage, part, &blocks_total);
  return combine(blocks_total, tiles_total);
}
`;
