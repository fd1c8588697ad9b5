// A color is passed as the raw bits of its four channels, which are floats or integers.
#include "image/format.h"

uint __encode_channel(const uint format, uint value) {
  uint bits = __get_channel_bits(format);
  if (bits == 32) return value;

  uint mask = bits == 8 ? 0xff : 0xffff;
  int largest = mask >> 1;
  if (IS_UNSIGNED) return __umin(value, mask);
  if (IS_SIGNED) return __smin(__smax((int)value, ~largest), largest) & mask;
  if (TYPE == CLK_HALF_FLOAT) return as_ushort((half)as_float(value));

  float number = isnan(as_float(value)) ? 0.0f : as_float(value);
  float scaled = number * (IS_UNORM ? (int)mask : largest);
  float saturated = IS_UNORM ? __fmin(__fmax(scaled, 0.0f), (float)mask)
                             : __fmin(__fmax(scaled, (float)~largest), (float)largest);
  return (int)__rint(saturated) & mask;
}

uint4 __encode_pixel(const uint format, uint4 color) {
  uint4 stored = ORDER == CLK_BGRA                      ? color.zyxw
                 : ORDER == CLK_ARGB || ORDER == CLK_A ? color.wxyz
                 : ORDER == CLK_RA                      ? color.xwww
                                                        : color;
  uint4 c = (uint4)(__encode_channel(format, stored.x), __encode_channel(format, stored.y),
                    __encode_channel(format, stored.z), __encode_channel(format, stored.w));
  uint bits = __get_channel_bits(format);
  uint bytes = __get_pixel_bytes(format);
  if (bits == 8 * bytes || bits == 32) return c;
  if (bits == 16) return (uint4)(c.x | c.y << 16, c.z | c.w << 16, 0, 0);
  return (uint4)(c.x | c.y << 8 | (bytes == 4 ? c.z << 16 | c.w << 24 : 0), 0, 0, 0);
}

void __store_pixel(global void *pixels, uint index, const uint bytes, uint4 words) {
  if (bytes == 16) ((global uint4 *)pixels)[index] = words;
  else if (bytes == 8) ((global uint2 *)pixels)[index] = words.xy;
  else if (bytes == 4) ((global uint *)pixels)[index] = words.x;
  else if (bytes == 2) ((global ushort *)pixels)[index] = words.x;
  else ((global uchar *)pixels)[index] = words.x;
}

void __write_image(global void *pixels, int3 size, const uint format, int3 position, uint4 color) {
  if ((uint)position.x < (uint)size.x && (uint)position.y < (uint)size.y && (uint)position.z < (uint)size.z)
    __store_pixel(pixels, __get_pixel_index(size, position), __get_pixel_bytes(format), __encode_pixel(format, color));
}
