// A color is passed as the raw bits of its four channels, which are floats or integers.
#include "image/format.h"

uint4 __load_pixel(global void *pixels, uint index, const uint bytes) {
  if (bytes == 16) return ((global uint4 *)pixels)[index];
  if (bytes == 8) return (uint4)(((global uint2 *)pixels)[index], 0, 0);
  if (bytes == 4) return (uint4)(((global uint *)pixels)[index], 0, 0, 0);
  if (bytes == 2) return (uint4)(((global ushort *)pixels)[index], 0, 0, 0);
  return (uint4)(((global uchar *)pixels)[index], 0, 0, 0);
}

uint __decode_channel(const uint format, uint4 words, const uint channel) {
  uint bits = __get_channel_bits(format);
  uint word = words[channel * bits >> 5];
  if (bits == 32) return word;

  uint start = channel * bits & 31;
  int zeroExtended = word >> start & (bits == 8 ? 0xff : 0xffff);
  int signExtended = (int)(word << (32 - bits - start)) >> (32 - bits);
  // Each product is exactly 1 for the largest value.
  if (IS_UNORM) return as_uint(zeroExtended * (bits == 8 ? 0x1.010102p-8f : 0x1.0001p-16f));
  if (IS_SNORM) return as_uint(__fmax(signExtended * (bits == 8 ? 0x1.020408p-7f : 0x1.0002p-15f), -1.0f));
  if (TYPE == CLK_HALF_FLOAT) return as_uint((float)as_half((ushort)zeroExtended));
  return IS_SIGNED ? signExtended : zeroExtended;
}

uint4 __decode_pixel(const uint format, uint4 words) {
  uint4 stored = (uint4)(__decode_channel(format, words, 0u), __decode_channel(format, words, 1u),
                         __decode_channel(format, words, 2u), __decode_channel(format, words, 3u));
  uint one = IS_SIGNED || IS_UNSIGNED ? 1 : as_uint(1.0f);
  if (ORDER == CLK_RGBA) return stored;
  if (ORDER == CLK_R) return (uint4)(stored.x, 0, 0, one);
  if (ORDER == CLK_A) return (uint4)(0, 0, 0, stored.x);
  if (ORDER == CLK_RG) return (uint4)(stored.xy, 0, one);
  if (ORDER == CLK_RA) return (uint4)(stored.x, 0, 0, stored.y);
  if (ORDER == CLK_BGRA) return stored.zyxw;
  if (ORDER == CLK_ARGB) return stored.yzwx;
  return (uint4)(stored.xxx, ORDER == CLK_INTENSITY ? stored.x : one);
}

// Only the first `axes` coordinates can reach the border: a layer is always clamped.
uint4 __read_image(global void *pixels, int3 size, const uint format, const uint sampler, const int axes,
                   int3 position) {
  int3 nearest = (int3)(__smin(__smax(position.x, 0), size.x - 1), __smin(__smax(position.y, 0), size.y - 1),
                        __smin(__smax(position.z, 0), size.z - 1));
  uint4 words = __load_pixel(pixels, __get_pixel_index(size, nearest), __get_pixel_bytes(format));
  bool isOutside = nearest.x != position.x || (axes > 1 && nearest.y != position.y) ||
                   (axes > 2 && nearest.z != position.z);
  // The border color is an all-zero pixel, which is opaque only if the format has no alpha channel.
  return __decode_pixel(format, ADDRESSING == CLK_ADDRESS_CLAMP && isOutside ? (uint4)0 : words);
}
