// Above 1/2, asin(a) = pi / 2 - 2 asin(sqrt((1 - a) / 2)). A radian is `unit`, 1 or 1 / pi, and pi is `halfTurn`.
#pragma types float
#include "math/float/common.h"

#define IS_STEEP(x) (MAGNITUDE(x) > as_int(0.5f))
#define IS_OUTSIDE(x) (MAGNITUDE(x) > as_int(1.0f))

// The arcsine of |x| or of that square root, whichever is smaller.
float __asinf_reduced(float x, float unit) {
  float a = __fabs(x);
  float halfComplement = ROUNDED(__mad(a, -0.5f, 0.5f));
  float z = __fmin(halfComplement, a * a);
  float root = __refined_root(halfComplement);
  float s = IS_STEEP(x) ? root : a;
  float tail = POLY5(z, 0.16666754f, 0.07495252f, 0.04547604f, 0.024152093f, 0.042211797f);
  if (unit == 1) return ROUNDED(__mad(s * z, tail, s));
  // 8 / pi is split into 2 and a remainder. Working at that scale keeps both parts from being flushed as subnormals.
  return 0.125f * ROUNDED(__mad(s, ROUNDED(__mad(z * tail, 8 * unit, 0.5464791f)), s + s));
}

float __asinf_in(float x, float unit, float halfTurn) {
  float angle = __asinf_reduced(x, unit);
  float result = IS_STEEP(x) ? __mad(angle, -2.0f, 0.5f * halfTurn) : angle;
  return SELECT_SPECIAL(IS_OUTSIDE(x), INT_MAX, FLIP(result, SIGN_OF(x)));
}

float __acosf_in(float x, float unit, float halfTurn) {
  float angle = FLIP(__asinf_reduced(x, unit), SIGN_OF(x));
  float steep = __mad(angle, 2.0f, as_int(x) < 0 ? halfTurn : 0.0f);
  return SELECT_SPECIAL(IS_OUTSIDE(x), INT_MAX, IS_STEEP(x) ? steep : 0.5f * halfTurn - angle);
}

float asin(float x) { return __asinf_in(x, 1.0f, M_PI_F); }
float acos(float x) { return __acosf_in(x, 1.0f, M_PI_F); }
float asinpi(float x) { return __asinf_in(x, M_1_PI_F, 1.0f); }
float acospi(float x) { return __acosf_in(x, M_1_PI_F, 1.0f); }
