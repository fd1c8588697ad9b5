#pragma types float
#include "math/float/common.h"

#ifdef __FAST_RELAXED_MATH__

float exp(float x) { return native_exp(x); }

#elif HAS_PRECISE_HARDWARE_MATH

// 2^t (1 + r), where r = x - t ln 2 is the rounding error of t. The fence on the factor prevents constant folding.
float exp(float x) {
  float t = x * __fence(M_LOG2E_F);
  float r = __mad(t, 0x1.05c61p-29f, FUSED(t, -M_LN2_F, x));
  float power = __exp2(t);
  uint corrected = as_uint(__mad(power, r, power));
  return as_float(corrected < INFINITE_BITS ? corrected : as_uint(power));
}

#else

float exp(float x) {
  float shifted;
  float r = __expf_reduce(x, &shifted);
  float power = POLY6(r, 1.0f, 0.99999946f, 0.49999142f, 0.16668181f, 0.041898813f, 0.008261969f);
  float result = SCALE_BY(power, shifted);
  if (MAGNITUDE(x) > as_int(86.0f)) result = __expf_extreme(x, power, shifted);
  return result;
}

#endif
