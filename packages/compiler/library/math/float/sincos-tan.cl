#pragma types float
#include "math/float/common.h"

#ifdef __FAST_RELAXED_MATH__

float sincos(float x, float *cosine) {
  *cosine = native_cos(x);
  return native_sin(x);
}

float tan(float x) { return native_tan(x); }

#else

// (sin x, cos x), where |x| = r + quadrant * pi / 2.
float2 __sincosf_reduced(float x, float r, int quadrant) {
  float z = r * r;
  float sinR = __mad(r * z, POLY3(z, -0.16666654f, 0.008332102f, -0.00019506794f), r);
  float cosR = POLY5(z, 1.0f, -0.5f, 0.041666646f, -0.0013887301f, 2.4430661e-5f);
  bool isOdd = (quadrant & 1) != 0;
  return (float2)(FLIP(isOdd ? cosR : sinR, SIGN_OF(quadrant << 30 ^ as_int(x))),
                  FLIP(isOdd ? sinR : cosR, SIGN_OF((quadrant + 1) << 30)));
}

float sincos(float x, float *cosine) {
  int quadrant;
#if !HAS_HARDWARE_MATH
  float r = __trigf_reduce(__fabs(x), 2, false, &quadrant);
  float2 both = __sincosf_reduced(x, r, quadrant);
#else
  // The branch comes last, so that value numbering merges the rest of two calls with one argument.
  float r = __trigf_reduce_small(__fabs(x), 2, false, &quadrant);
  float2 both = __sincosf_reduced(x, r, quadrant);
  if (MAGNITUDE(x) > as_int(SMALL_ANGLE_LIMIT)) {
    r = __trigf_reduce_large(__fabs(x), 2, false, &quadrant);
    both = as_float2(IS_FINITE(x) ? as_int2(__sincosf_reduced(x, r, quadrant)) : (int2)(INT_MAX));
  }
#endif
  *cosine = both.y;
  return both.x;
}

float tan(float x) {
  int quadrant;
  float r = __trigf_reduce(__fabs(x), 2, false, &quadrant);
  float z = r * r;
  float tail = POLY7(z, 0.33333355f, 0.1333248f, 0.05408035f, 0.021177921f, 0.011103643f, -0.00024760532f,
                     0.0045416574f);
  float tanR = ROUNDED(__mad(r * z, tail, r));
  float inverse = __refined_quotient(-1.0f, tanR);
  return SELECT_SPECIAL(!IS_FINITE(x), INT_MAX, FLIP(quadrant & 1 ? inverse : tanR, SIGN_OF(x)));
}

#endif
