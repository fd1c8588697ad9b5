import type { KernelSource } from "../support/workspace.ts";

/** Philox4x32-10 (Salmon et al., 2011). A work-item's id is its counter, which gives `VALUE_COUNT` elements. */
export const randomKernel: KernelSource = {
  name: "fill_random",
  text: /* c */ `
uint4 generate_philox(uint4 counter, uint2 key) {
#pragma unroll
  for (uint round = 0; round < 10; round++) {
    counter = (uint4)(mul_hi(0xCD9E8D57u, counter.z) ^ counter.y ^ key.x, 0xCD9E8D57u * counter.z,
                      mul_hi(0xD2511F53u, counter.x) ^ counter.w ^ key.y, 0xD2511F53u * counter.x);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
  return counter;
}

// TO_UNIT gives a multiple of UNIT_STEP in [0, 1).
#if VALUE_COUNT == 4
#define UNIT_STEP 0x1p-24f
#define TO_UNIT(word) ((int)((word) >> 8) * UNIT_STEP)
#else
#define UNIT_STEP 0x1p-53
#define TO_UNIT(word) ((long)((word) >> 11) * UNIT_STEP)
#endif

kernel void fill_random(global ELEMENT *output, uint length, uint2 key, NUMBER offset, NUMBER scale, NUMBER limit) {
  uint4 block = generate_philox((uint4)(get_global_id(0), 0, 0, 0), key);
#if VALUE_COUNT == 4
  uint words[] = {block.x, block.y, block.z, block.w};
#else
  ulong words[] = {upsample(block.y, block.x), upsample(block.w, block.z)};
#endif
  ELEMENT values[VALUE_COUNT];
#pragma unroll
  for (uint k = 0; k < VALUE_COUNT; k++) {
#if IS_NORMAL
    // The Box-Muller transform turns two words into two values.
    if (k % 2 == 1) continue;
    NUMBER radius = scale * sqrt(-2 * log(TO_UNIT(words[k]) + UNIT_STEP)), half_turns = 2 * TO_UNIT(words[k + 1]);
    values[k] = offset + radius * cospi(half_turns);
    values[k + 1] = offset + radius * sinpi(half_turns);
#elif IS_FLOAT
    // Rounding can reach the excluded limit, which then wraps around.
    ELEMENT value = offset + scale * TO_UNIT(words[k]);
    values[k] = value < limit ? value : (ELEMENT)offset;
#else
    // A scale of 0 is the whole range of a word.
    values[k] = offset + (scale == 0 ? words[k] : mul_hi(words[k], scale));
#endif
  }
  uint start = get_global_id(0) * VALUE_COUNT;
  if (get_global_id(0) < length / VALUE_COUNT) {
#pragma unroll
    for (uint k = 0; k < VALUE_COUNT; k++) output[start + k] = values[k];
  } else {
#pragma unroll
    for (uint k = 0; k < VALUE_COUNT - 1; k++)
      if (start + k < length) output[start + k] = values[k];
  }
}`,
};
