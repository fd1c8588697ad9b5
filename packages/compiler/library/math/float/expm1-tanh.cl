#pragma types float
#include "math/float/common.h"

// exp(r) - 1 for |r| <= ln 2 / 2.
float __expm1f_reduced(float r) {
  float tail = POLY5(r, 0.5f, 0.16666545f, 0.041666396f, 0.008366403f, 0.0013941338f);
  return ROUNDED(__mad(r * r, tail, r));
}

// 2^k (1 + excess) - 1.
float __expm1f_scale(float excess, float shifted) {
  float scale = SCALE_BY(1.0f, shifted);
  return ROUNDED(__mad(scale, excess, ROUNDED(scale - 1)));
}

float expm1(float x) {
  float shifted;
  float excess = __expm1f_reduced(__expf_reduce(x, &shifted));
  float result = as_float(as_int(__expm1f_scale(excess, shifted)) | SIGN_OF(x));
  if (MAGNITUDE(x) > as_int(86.0f)) {
    result = as_int(x) < 0 && !IS_NAN(x) ? -1.0f : __expf_extreme(x, 1 + excess, shifted);
  }
  return result;
}

float tanh(float x) {
  float shifted;
  // For |x| >= 10 the result rounds to 1.
  float excess = __expm1f_reduced(__expf_reduce(2 * __fmin(__fabs(x), 10.0f), &shifted));
  float expMinusOne = __expm1f_scale(excess, shifted);
  float result = FLIP(__refined_quotient(expMinusOne, ROUNDED(expMinusOne + 2)), SIGN_OF(x));
  return SELECT_SPECIAL(IS_NAN(x), x, result);
}
