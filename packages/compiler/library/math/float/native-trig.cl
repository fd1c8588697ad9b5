#pragma types float
#include "math/float/common.h"

#if HAS_HARDWARE_MATH

float native_sin(float x) { return __sin(x); }
float native_cos(float x) { return __cos(x); }

#else

// As in a GPU, the angle becomes a fraction of a turn, so the error is absolute and grows with x.
float __trigf_fraction(float x) {
  float turns = x * (0.5f * M_1_PI_F);
  return turns - __rint(turns);
}

float native_sin(float x) {
  float t = __trigf_fraction(x);
  float z = t * t;
  return t * POLY6(z, 6.283184f, -41.341503f, 81.597824f, -76.59403f, 41.25824f, -12.345095f);
}

float native_cos(float x) {
  float t = __trigf_fraction(x);
  float z = t * t;
  return POLY7(z, 1.0f, -19.739206f, 64.939186f, -85.45117f, 60.174927f, -25.991901f, 6.5594554f);
}

#endif

float native_tan(float x) { return native_sin(x) / native_cos(x); }
