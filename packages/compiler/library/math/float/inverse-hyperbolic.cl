#pragma types float
#include "math/float/common.h"

// Above this, asinh and acosh are both log(2x), and a square could overflow.
#define LARGE 0x1p30f

float asinh(float x) {
  float a = __fabs(x);
  float square = a * a;
  bool isLarge = as_int(a) > as_int(LARGE);
  float excess = a + __refined_quotient(square, ROUNDED(1 + __refined_root(square + 1)));
  float result = __log1pf_finite(ROUNDED(isLarge ? a : excess), (int)isLarge);
  return as_float(IS_FINITE(x) ? as_int(result) | SIGN_OF(x) : as_int(x));
}

float acosh(float x) {
  float t = ROUNDED(x - 1);
  bool isLarge = as_int(x) > as_int(LARGE);
  float excess = t + __refined_root(ROUNDED(__mad(t, t, t + t)));
  float result = __log1pf_finite(ROUNDED(isLarge ? x : excess), (int)isLarge);
  return as_float(as_int(x) < as_int(1.0f) ? INT_MAX : as_int(x) < INFINITE_BITS ? as_int(result) : as_int(x));
}

float atanh(float x) {
  float a = __fabs(x);
  float result = 0.5f * __log1pf_finite(__refined_quotient(a + a, ROUNDED(1 - a)), 0);
  int special = as_int(a) == as_int(1.0f) ? INFINITE_BITS : INT_MAX;
  return as_float((as_int(a) < as_int(1.0f) ? as_int(result) : special) | SIGN_OF(x));
}
