#pragma types float
#include "math/float/common.h"

// |x| minus the nearest even integer, exactly.
float __trigpif_reduce(float x) { return ROUNDED(__mad(__rint(0.5f * __fabs(x)), -2.0f, __fabs(x))); }

// sin(pi r) for |r| <= 1/2. The fit is biased upward at 1/2, so that with the clamp the peaks are exactly 1.
float __sinpif_reduced(float r) {
  float z = r * r;
  float tail = ROUNDED(POLY5(z, 1.1415926f, -5.1677074f, 2.5500185f, -0.59787214f, 0.07677213f));
  return __fmin(__fmax(__mad(r, tail, r + r), -1.0f), 1.0f);
}

float sinpi(float x) {
  float r = __trigpif_reduce(x);
  float folded = ROUNDED(__fmax(__fmin(r, 1 - r), -1 - r));
  return SELECT_SPECIAL(!IS_FINITE(x), INT_MAX, FLIP(__sinpif_reduced(folded), SIGN_OF(x)));
}

float cospi(float x) {
  return SELECT_SPECIAL(!IS_FINITE(x), INT_MAX, __sinpif_reduced(ROUNDED(0.5f - __fabs(__trigpif_reduce(x)))));
}

float tanpi(float x) {
  float halfTurns = __trigpif_reduce(x);
  float shifted = ROUNDED(__mad(halfTurns, 2.0f, SHIFTER));
  float r = ROUNDED(__mad(ROUNDED(shifted - SHIFTER), -0.5f, halfTurns));
  float z = r * r;
  float tail = ROUNDED(POLY7(z, 1.1415927f, 10.3353f, 40.831844f, 160.4606f, 755.28345f, 522.3277f, 29425.29f));
  float tanR = ROUNDED(__mad(r, tail, r + r));
  float inverse = __refined_quotient(-1.0f, tanR);

  int quadrant = as_int(shifted);
  int onAxis = (quadrant & 1 ? INFINITE_BITS : 0) | SIGN_OF(quadrant << 30);
  int result = MAGNITUDE(r) == 0 ? onAxis : as_int(quadrant & 1 ? inverse : tanR);
  return SELECT_SPECIAL(!IS_FINITE(x), INT_MAX, FLIP(result, SIGN_OF(x)));
}
