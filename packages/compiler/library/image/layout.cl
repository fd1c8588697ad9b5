// Every image is treated as three-dimensional: an array's layers are its last axis, and unused axes have size 1.
#include "image/format.h"

uint __get_channel_bits(const uint format) {
  if (TYPE == CLK_FLOAT || TYPE == CLK_SIGNED_INT32 || TYPE == CLK_UNSIGNED_INT32) return 32;
  if (TYPE == CLK_UNORM_INT8 || TYPE == CLK_SNORM_INT8 || TYPE == CLK_SIGNED_INT8 || TYPE == CLK_UNSIGNED_INT8)
    return 8;
  return 16;
}

uint __get_pixel_bytes(const uint format) {
  uint channels = ORDER >= CLK_RGBA && ORDER <= CLK_ARGB ? 4 : ORDER == CLK_RG || ORDER == CLK_RA ? 2 : 1;
  return channels * __get_channel_bits(format) >> 3;
}

uint __get_pixel_index(int3 size, int3 position) { return (position.z * size.y + position.y) * size.x + position.x; }
