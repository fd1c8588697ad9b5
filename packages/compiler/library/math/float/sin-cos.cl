#pragma types float
#include "math/float/common.h"

#ifdef __FAST_RELAXED_MATH__

float sin(float x) { return native_sin(x); }
float cos(float x) { return native_cos(x); }

#elif HAS_HARDWARE_MATH

// On a GPU this takes no more instructions than the form below, and the sine and cosine of one angle share most.
float sin(float x) {
  float cosine;
  return sincos(x, &cosine);
}

float cos(float x) {
  float cosine;
  sincos(x, &cosine);
  return cosine;
}

#else

// sin(a) or cos(a) for a >= 0. Reduction modulo pi needs one polynomial and no select.
float __sinf_or_cosf(float a, bool isCosine, int sign) {
  int count;
  float r = __trigf_reduce(a, 1, isCosine, &count);
  float z = r * r;
  // The fit is biased upward at pi / 2, so that with the clamp the peaks are exactly 1.
  float sine = __mad(r * z, POLY4(z, -0.16666658f, 0.008333023f, -0.00019805653f, 2.5966165e-6f), r);
  return FLIP(__fmin(__fmax(sine, -1.0f), 1.0f), count << 31 ^ sign);
}

float sin(float x) { return __sinf_or_cosf(__fabs(x), false, SIGN_OF(x)); }
float cos(float x) { return __sinf_or_cosf(__fabs(x), true, 0); }

#endif
