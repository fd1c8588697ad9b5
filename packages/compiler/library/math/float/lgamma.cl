#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

// log Gamma(2 + u) for |u| <= 1, where v = u + 1. Its two zeros are factored out.
float __lgammaf_small(float u, float v) {
  float factor = POLY12(u, 0.42278433f, -0.10031725f, 0.03296558f, -0.012385505f, 0.0049918327f, -0.0020990553f,
                        0.00094366964f, -0.00043249433f, 0.00013126286f, -4.546217e-5f, 7.794554e-5f, -4.1273044e-5f);
  return u * v * factor;
}

// Stirling's series, for a >= 3.
float __lgammaf_stirling(float a, float logA) {
  float t = 1 / __fmin(a, 0x1p30f);
  float z = t * t;
  // The constant is (log(2 pi) - 1) / 2.
  float series = __mad(t, POLY3(z, 0.08333327f, -0.0027728083f, 0.00069723144f), 0.41893853f);
  return __mad(a - 0.5f, ROUNDED(logA - 1), series);
}

float lgamma_r(float x, int *sign) {
  float a = __fabs(x);
  float logA = log(a);
  bool isSmall = a < 1;
  float smallResult = __lgammaf_small(ROUNDED(a - (isSmall ? 1.0f : 2.0f)), ROUNDED(isSmall ? a : a - 1));
  float largeResult = __lgammaf_stirling(a, logA);
  float result = isSmall ? smallResult - logA : a == 1 ? 0.0f : a < 3 ? smallResult : largeResult;
  bool isPole = MAGNITUDE(x) == 0;
  int signum = 1;
  if (as_int(x) < 0) {
    // Gamma(x) Gamma(1 + a) = pi / sin(pi x).
    float sine = sinpi(x);
    float ratio = a < 0x1p-20f ? a : __fabs(sine) * M_1_PI_F;
    result = -log(ratio) - (isSmall ? smallResult : result + logA);
    isPole = __ftrunc(x) == x;
    signum = as_int(sine) < 0 ? -1 : 1;
  }
  *sign = isPole ? 0 : signum;
  return as_float(IS_NAN(x) ? INT_MAX : isPole | MAGNITUDE(x) > as_int(4.085003e36f) ? INFINITE_BITS : as_int(result));
}

float lgamma(float x) {
  int sign;
  return lgamma_r(x, &sign);
}
