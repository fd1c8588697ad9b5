// Division and square root for -cl-fp32-correctly-rounded-divide-sqrt. The hardware estimates 25 bits of the result,
// and the exact remainder corrects them. Remainders are below 2^32, so their terms may wrap. Subnormals are kept.
#pragma types float
#include "math/format.h"

// Exceeds the error of either estimate, in units of the 25th bit, so that no remainder is negative.
#define ESTIMATE_MARGIN 16

// Rounds a 25-bit `significand`, whose leading one has weight 2^exponent.
float __round_with_remainder(uint sign, uint significand, uint remainder, int exponent) {
  return __pack(as_float(sign), significand << 6 | (remainder != 0), exponent);
}

float __correctly_rounded_divide(float x, float y) {
  int exponentX, exponentY;
  uint dividend = __unpack(x, &exponentX), divisor = __unpack(y, &exponentY);
  int shift = dividend < divisor;
  dividend <<= shift;
  uint estimate = (uint)((float)(int)dividend / (float)(int)divisor * 0x1p24f) - ESTIMATE_MARGIN;
  uint remainder = (dividend << 24) - estimate * divisor;
  uint correction = remainder / divisor;

  uint sign = SIGN_OF(x) ^ SIGN_OF(y);
  int exponent = exponentX - exponentY - shift;
  uint result =
    as_uint(__round_with_remainder(sign, estimate + correction, remainder - correction * divisor, exponent));
  if (!IS_FINITE_NONZERO(x) || !IS_FINITE_NONZERO(y)) result = as_uint(__divide_special_values(x, y));
  return as_float(result);
}

float __correctly_rounded_sqrt(float x) {
  int exponent;
  uint radicand = __unpack(x, &exponent);
  radicand <<= exponent & 1;
  uint estimate = (uint)__sqrt((float)(int)radicand * 0x1p25f) - ESTIMATE_MARGIN;
  // One Newton step from below gives the truncated root, or 1 more.
  uint root = estimate + ((radicand << 25) - estimate * estimate) / (2 * estimate);
  root -= (int)((radicand << 25) - root * root) < 0;

  uint result = as_uint(__round_with_remainder(0, root, (radicand << 25) - root * root, exponent >> 1));
  if (as_uint(x) - 1 >= INFINITE_BITS - 1) result = as_uint(x) > SIGN_BIT ? NAN_BITS : as_uint(x);
  return as_float(result);
}
