// Reads at float coordinates, by the formulas of "Image Addressing and Filtering" in the OpenCL C specification.
#include "image/format.h"

#define IMAGE_PARAMETERS global void *pixels, int3 size, const uint format, const uint sampler, const int axes
#define IMAGE pixels, size, format, sampler, axes

float __unnormalize(const uint sampler, float s, int size) {
  if (ADDRESSING == CLK_ADDRESS_REPEAT) return (s - __floor(s)) * size;
  if (ADDRESSING == CLK_ADDRESS_MIRRORED_REPEAT) return __fabs(s - 2.0f * __rint(0.5f * s)) * size;
  return sampler & CLK_NORMALIZED_COORDS_TRUE ? s * size : s;
}

// Clamps `integral` so that the conversion cannot overflow. Coordinates beyond the clamp are all outside the image.
int __to_integer_coordinate(float integral) { return (int)__fmin(__fmax(integral, -2.0f), 0x1p30f); }

int __wrap_coordinate(const uint sampler, int i, int size) {
  return ADDRESSING != CLK_ADDRESS_REPEAT ? i : i < 0 ? i + size : i >= size ? i - size : i;
}

// Along one axis: the two pixels to blend, and the bits of the second one's weight.
int3 __sample_axis(const uint sampler, const bool isLayer, float s, int size) {
  if (isLayer) return (int3)((int2)__to_integer_coordinate(__rint(s)), 0);
  float u = __unnormalize(sampler, s, size);
  if (sampler & CLK_FILTER_LINEAR) u -= 0.5f;
  float floored = __floor(u);
  int i = __to_integer_coordinate(floored);
  return (int3)(__wrap_coordinate(sampler, i, size), __wrap_coordinate(sampler, i + 1, size), as_int(u - floored));
}

uint4 __blend(uint4 first, uint4 second, int3 axis) {
  float weight = as_float(axis.z);
  return as_uint4(mad(as_float4(second), (float4)weight, as_float4(first) * (1.0f - weight)));
}

uint4 __blend_row(IMAGE_PARAMETERS, int3 x, int y, int z) {
  return __blend(__read_image(IMAGE, (int3)(x.s0, y, z)), __read_image(IMAGE, (int3)(x.s1, y, z)), x);
}

uint4 __blend_plane(IMAGE_PARAMETERS, int3 x, int3 y, int z) {
  uint4 first = __blend_row(IMAGE, x, y.s0, z);
  if (axes == 1) return first;
  return __blend(first, __blend_row(IMAGE, x, y.s1, z), y);
}

uint4 __sample_image(IMAGE_PARAMETERS, float3 position) {
  int3 x = __sample_axis(sampler, false, position.x, size.x);
  int3 y = __sample_axis(sampler, axes < 2, position.y, size.y);
  int3 z = __sample_axis(sampler, axes < 3, position.z, size.z);
  if (!(sampler & CLK_FILTER_LINEAR)) return __read_image(IMAGE, (int3)(x.s0, y.s0, z.s0));
  uint4 first = __blend_plane(IMAGE, x, y, z.s0);
  if (axes < 3) return first;
  return __blend(first, __blend_plane(IMAGE, x, y, z.s1), z);
}
