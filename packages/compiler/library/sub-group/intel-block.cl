// Component `k` of a work-item is the word at index `k * maximum sub-group size + sub-group local id`.
#define WORD(k) block[(k) * __sub_group_size() + get_sub_group_local_id()]

uint intel_sub_group_block_read(const global uint *block) { return WORD(0); }
uint2 intel_sub_group_block_read2(const global uint *block) { return (uint2)(WORD(0), WORD(1)); }
uint4 intel_sub_group_block_read4(const global uint *block) { return (uint4)(WORD(0), WORD(1), WORD(2), WORD(3)); }

uint8 intel_sub_group_block_read8(const global uint *block) {
  return (uint8)(intel_sub_group_block_read4(block), intel_sub_group_block_read4(block + 4 * __sub_group_size()));
}

void intel_sub_group_block_write(global uint *block, uint data) { WORD(0) = data; }

void intel_sub_group_block_write2(global uint *block, uint2 data) {
  intel_sub_group_block_write(block, data.lo);
  intel_sub_group_block_write(block + __sub_group_size(), data.hi);
}

void intel_sub_group_block_write4(global uint *block, uint4 data) {
  intel_sub_group_block_write2(block, data.lo);
  intel_sub_group_block_write2(block + 2 * __sub_group_size(), data.hi);
}

void intel_sub_group_block_write8(global uint *block, uint8 data) {
  intel_sub_group_block_write4(block, data.lo);
  intel_sub_group_block_write4(block + 4 * __sub_group_size(), data.hi);
}
