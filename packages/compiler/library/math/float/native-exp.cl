#pragma types float
#include "math/float/common.h"

#if HAS_HARDWARE_MATH

float native_exp2(float x) { return __exp2(x); }

#else

// No branch: at the ends of the clamp the scale is itself 0 or infinity.
float native_exp2(float x) {
  float clamped = __fmin(__fmax(x, -127.0f), 128.0f);
  float k = __floor(clamped);
  float r = clamped - k;
  float power = POLY6(r, 1.0f, 0.693154f, 0.2401392f, 0.055875044f, 0.008928459f, 0.0019032306f);
  return power * as_float(as_uint(k + (SHIFTER + 127)) << 23);
}

#endif

float native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
float native_exp10(float x) { return native_exp2(x * 3.321928f); }
