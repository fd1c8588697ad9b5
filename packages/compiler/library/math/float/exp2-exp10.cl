#pragma types float
#include "math/float/common.h"

// Near 0, the relaxed bound for exp2 is tighter than what some GPUs give.
#if defined(__FAST_RELAXED_MATH__) && !HAS_HARDWARE_MATH

float exp2(float x) { return native_exp2(x); }

#elif HAS_PRECISE_HARDWARE_MATH

float exp2(float x) { return __exp2(x); }

#else

float exp2(float x) {
  float shifted = ROUNDED(x + SHIFTER);
  float power = __exp2f_reduced(ROUNDED(x - ROUNDED(shifted - SHIFTER)));
  float result = SCALE_BY(power, shifted);
  if (MAGNITUDE(x) > as_int(125.0f)) result = __expf_extreme(x, power, shifted);
  return result;
}

#endif

#ifdef __FAST_RELAXED_MATH__

float exp10(float x) { return native_exp10(x); }

#else

float exp10(float x) {
  float shifted = ROUNDED(__mad(x, 3.321928f, SHIFTER));
  float k = ROUNDED(shifted - SHIFTER);
  // x - k log10(2), with the constant in two parts.
  float r = ROUNDED(__mad(-k, 0x1.3509f8p-18f, ROUNDED(__mad(-k, 0x1.344p-2f, x))));
  float power = POLY7(r, 1.0f, 2.3025851f, 2.6509485f, 2.034656f, 1.1713201f, 0.5418265f, 0.20553282f);
  float result = SCALE_BY(power, shifted);
  if (MAGNITUDE(x) > as_int(37.0f)) result = __expf_extreme(x, power, shifted);
  return result;
}

#endif
