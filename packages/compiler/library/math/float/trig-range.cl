// Range reduction of an angle a >= 0, modulo pi or pi / 2.
#include "math/float/common.h"

// Payne and Hanek's method, for a >= 2^13: a / 2 pi modulo 1, in 64-bit fixed point, as (high, low).
uint2 __trigf_turns(float a) {
  // Bits of 2^-10 / 2 pi. Those before `start` give only whole turns, and the next 96 are enough.
  uint start = (as_uint(a) >> 23) - 140;
  bool skipsTwo = (start & 64) != 0, skipsOne = (start & 32) != 0;
  uint4 words = skipsTwo ? (uint4)(0x529fc275u, 0x7d1f534du, 0xdc0db629u, 0x5993c439u)
                         : (uint4)(0x000a2f98u, 0x36e4e441u, 0x529fc275u, 0x7d1f534du);
  words = skipsOne ? (uint4)(words.yzw, skipsTwo ? 0x041fe516u : 0xdc0db629u) : words;
  uint3 window = words.xyz << start | words.yzw >> 1 >> ~start;

  uint mantissa = as_uint(a) & 0x7fffff | 0x800000;
  uint middle = mantissa * window.y;
  uint low = middle + mul_hi(mantissa, window.z);
  return (uint2)(mantissa * window.x + mul_hi(mantissa, window.y) + (low < middle), low);
}

// The angle of a signed fixed-point fraction of a turn, with only one significant rounding error.
float __trigf_radians(int high, uint low) {
  int negative = high >> 31;
  high ^= negative;
  low ^= negative;
  float upper = (float)(high & -256);
  float middle = (float)(int)((high & 255) << 16 | low >> 16) * 0x1p-16f;
  float head = HEAD(upper + middle);
  float tail = ROUNDED(__mad((float)(int)(low & 0xffff), 0x1p-32f, ROUNDED(ROUNDED(upper - head) + middle)));
  float angle = __mad(head, 0x1.922p2f, ROUNDED(__mad(head, -0x1.2aeef4p-16f, tail * (2 * M_PI_F))));
  return FLIP(angle * 0x1p-32f, negative << 31);
}

// a + phase - k * step, where the step is pi / parts and the phase is 0 or, for `isCosine`, half a step.
// The low bits of `count` are those of k. This one is for a <= SMALL_ANGLE_LIMIT.
float __trigf_reduce_small(float a, int parts, bool isCosine, int *count) {
  float rate = M_1_PI_F * parts;
  float shifted = ROUNDED(isCosine ? ROUNDED(__mad(a, rate, 0.5f)) + SHIFTER : __mad(a, rate, SHIFTER));
  float k = ROUNDED(SHIFTER - shifted);
  if (isCosine) k = ROUNDED(k + 0.5f);
  *count = as_int(shifted);
#ifdef FUSED
  return FUSED(k, -0x1.ee59dap-49f / parts, FUSED(k, -0x1.777a5cp-24f / parts, FUSED(k, 0x1.921fb6p1f / parts, a)));
#else
  // The first three parts of pi have 11 bits, so their products are exact.
  float r = ROUNDED(__mad(k, 0x1.fb4p-11f / parts, ROUNDED(__mad(k, 0x1.92p1f / parts, a))));
  return ROUNDED(__mad(k, 0x1.68c234p-38f / parts, ROUNDED(__mad(k, 0x1.444p-23f / parts, r))));
#endif
}

// The same for a > SMALL_ANGLE_LIMIT. Infinity and NaN give NaN.
float __trigf_reduce_large(float a, int parts, bool isCosine, int *count) {
  uint2 turns = __trigf_turns(a);
  int stepBits = 32 - parts;
  uint halfStep = 1u << (stepBits - 1);
  uint high = turns.x + (isCosine ? halfStep : 0);
  *count = (high + halfStep) >> stepBits;
  float r = __trigf_radians(high - ((uint)*count << stepBits), turns.y);
  return as_float(as_int(a) < INFINITE_BITS ? as_int(r) : INT_MAX);
}

float __trigf_reduce(float a, int parts, bool isCosine, int *count) {
  float r = __trigf_reduce_small(a, parts, isCosine, count);
  if (as_int(a) > as_int(SMALL_ANGLE_LIMIT)) r = __trigf_reduce_large(a, parts, isCosine, count);
  return r;
}
