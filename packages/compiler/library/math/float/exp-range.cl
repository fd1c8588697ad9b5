// An exponential is 2^k times a power near 1. These find k, and apply it when the result may not be normal.
#include "math/float/common.h"

// x - k ln 2, for the k in `shifted`. The first part of ln 2 has 15 bits, so its product with k is exact.
float __expf_reduce(float x, float *shifted) {
  *shifted = ROUNDED(__mad(x, M_LOG2E_F, SHIFTER));
  float k = ROUNDED(*shifted - SHIFTER);
  return ROUNDED(__mad(k, -0x1.7f7d1cp-20f, ROUNDED(__mad(k, -0x1.62e4p-1f, x))));
}

// x * 2^k for a positive normal x. An addition rounds subnormal results, so nothing underflows slowly or is flushed.
float __expf_scale(float x, int k) {
  int exponent = (as_int(x) >> 23) + k;
  int fraction = as_int(x) & 0x7fffff;
  float units = as_float(__smax(exponent + 149, 1) << 23 | fraction);
  int subnormal = as_int(units + 0x1p23f) - as_int(0x1p23f);
  return as_float(exponent > 254 ? INFINITE_BITS : exponent > 0 ? exponent << 23 | fraction : subnormal);
}

// The exponential of any x, in a base from 2 to 10. Beyond 160 the reduction is invalid, and the sign selects the
// result.
float __expf_extreme(float x, float power, float shifted) {
  int limit = IS_NAN(x) ? as_int(x) : as_int(x) < 0 ? 0 : INFINITE_BITS;
  int scaled = as_int(__expf_scale(power, INTEGER_IN(shifted)));
  return as_float(MAGNITUDE(x) > as_int(160.0f) ? limit : scaled);
}
