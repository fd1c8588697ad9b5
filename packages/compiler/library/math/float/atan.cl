// Angles are multiplied by `unit`, and pi is `halfTurn`.
#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

// For t from 0 to 1.
float __atanf_reduced(float t, float unit) {
  float z = t * t;
  float tail = POLY8(z, -0.33333153f, 0.19993769f, -0.14211024f, 0.10665893f, -0.075519934f, 0.043209426f, -0.01636652f,
                     0.0029203598f);
  return ROUNDED(__mad(t * z, tail, t)) * unit;
}

float __atanf_in(float x, float unit, float halfTurn) {
  float a = __fabs(x);
  bool isSteep = as_int(a) > as_int(1.0f);
  // The bound keeps the divisor in a GPU's range, and keeps slow subnormals out of the polynomial.
  float inverse = 1 / __fmin(a, 0x1p30f);
  float angle = __atanf_reduced(ROUNDED(isSteep ? inverse : a), unit);
  return SELECT_SPECIAL(IS_NAN(x), x, FLIP(isSteep ? 0.5f * halfTurn - angle : angle, SIGN_OF(x)));
}

float __atan2f_in(float y, float x, float unit, float halfTurn) {
  int minimum = __smin(MAGNITUDE(x), MAGNITUDE(y));
  int maximum = __smax(MAGNITUDE(x), MAGNITUDE(y));
  float angle = __atanf_reduced(ROUNDED(as_float(minimum) / as_float(maximum)), unit);
  if ((uint)(maximum - as_int(FLT_MIN)) > as_uint(0x1p125f) - as_uint(FLT_MIN)) {
    // Subnormals are in the same ratio as their bits.
    bool isTiny = maximum < as_int(FLT_MIN);
    float numerator = __fence(isTiny ? (float)minimum : 0.125f * as_float(minimum));
    float denominator = __fence(isTiny ? (float)maximum : 0.125f * as_float(maximum));
    angle = __atanf_reduced(ROUNDED(numerator / denominator), unit);
    angle = maximum == 0 ? 0.0f : maximum != INFINITE_BITS ? angle : minimum == maximum ? 0.25f * halfTurn : 0.0f;
  }
  angle = ROUNDED(MAGNITUDE(y) > MAGNITUDE(x) ? 0.5f * halfTurn - angle : angle);
  angle = as_int(x) < 0 ? halfTurn - angle : angle;
  return SELECT_SPECIAL(maximum > INFINITE_BITS, INT_MAX, FLIP(angle, SIGN_OF(y)));
}

float atan(float x) { return __atanf_in(x, 1.0f, M_PI_F); }
float atanpi(float x) { return __atanf_in(x, M_1_PI_F, 1.0f); }
float atan2(float y, float x) { return __atan2f_in(y, x, 1.0f, M_PI_F); }
float atan2pi(float y, float x) { return __atan2f_in(y, x, M_1_PI_F, 1.0f); }
