#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

// log(1 + x) + doublings * ln 2, for a finite x > -1. With 1 + x = 2^k (1 + f) and f from -1/4 to 1/2, f is exact.
float __log1pf_finite(float x, int doublings) {
  int exponent = (as_int(x + 1) - as_int(0.75f)) & -0x800000;
  // 2^-k - 1. The factor of 4 keeps the power normal.
  float offset = ROUNDED(__mad(as_float(as_int(4.0f) - exponent), 0.25f, -1.0f));
  float f = ROUNDED(as_float(as_int(x) - exponent) + offset);
  float tail = POLY9(f, -0.5f, 0.3333345f, -0.25000107f, 0.19990835f, -0.16646932f, 0.1447794f, -0.13163976f,
                     0.104711756f, -0.045136977f);
  return __mad((float)(exponent + (doublings << 23)), M_LN2_F * 0x1p-23f, ROUNDED(__mad(f * f, tail, f)));
}

float log1p(float x) {
  int bits = as_int(x);
  int result = as_int(__log1pf_finite(x, 0)) | SIGN_OF(x);
  if (bits >= INFINITE_BITS | as_uint(x) >= as_uint(-1.0f)) {
    result = bits == as_int(-1.0f) ? SIGN_BIT | INFINITE_BITS : bits < 0 ? INT_MAX : as_int(__fence(x));
  }
  return as_float(result);
}
