// A positive number is 2^k (1 + f), where 1 + f lies between the square roots of 1/2 and of 2.
#include "math/float/common.h"

// Returns f. `field` is k * 2^23, which saves a shift.
float __logf_split(int bits, float *field) {
  int exponent = (bits - as_int(M_SQRT1_2_F)) & -0x800000;
  *field = (float)exponent;
  return ROUNDED(as_float(bits - exponent) - 1);
}

// The bits of |x|, with the exponent's field below zero for a subnormal. The fence keeps this in its caller's branch.
int __logf_normalize(float x) {
  int bits = MAGNITUDE(x);
  return bits < as_int(FLT_MIN) ? as_int(__fence((float)bits)) - (149 << 23) : bits;
}

// Splits any x. Where the logarithm is infinite or NaN, `field` is that result.
float __logf_reduce(float x, float *field) {
  float f = __logf_split(as_int(x), field);
#if HAS_PRECISE_HARDWARE_MATH
  // No branch. A subnormal counts as zero: the product overflows even if the hardware does not flush it.
  *field = as_float(IS_POSITIVE_NORMAL(x) ? as_int(*field) : as_int(__log2(x) * 0x1p127f));
#else
  if (!IS_POSITIVE_NORMAL(x)) {
    f = __logf_split(__logf_normalize(x), field);
    int special = MAGNITUDE(x) == 0 ? SIGN_BIT | INFINITE_BITS : as_int(x) == INFINITE_BITS ? INFINITE_BITS : INT_MAX;
    *field = as_float(as_uint(x) - 1 < INFINITE_BITS - 1 ? as_int(*field) : special);
  }
#endif
  return f;
}
