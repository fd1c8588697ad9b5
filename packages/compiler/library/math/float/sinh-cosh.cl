// The addition formulas for k ln 2 + r need no division, since sinh and cosh of k ln 2 are 2^(k-1) -+ 2^(-k-1).
#pragma types float
#include "math/float/common.h"

// (e^a + sign * e^-a) / 2 for a >= 0.
float __hyperbolicf(float a, float sign) {
  float shifted;
  float r = __expf_reduce(a, &shifted);
  float z = r * r;
  float sinhR = ROUNDED(__mad(r * z, POLY2(z, 0.16666543f, 0.008366543f), r));
  float coshExcess = z * POLY3(z, 0.5f, 0.04166646f, 0.001393543f);
  float positivePower = SCALE_BY(0.5f, shifted);
  float negativePower = sign * as_float(as_uint(0.5f) - (as_uint(shifted) << 23));
  float resultAtK = ROUNDED(positivePower + negativePower);
  float result = resultAtK + ROUNDED(__mad(ROUNDED(positivePower - negativePower), sinhR, resultAtK * coshExcess));
  if (as_int(a) > as_int(80.0f)) result = __expf_extreme(a, 0.5f + 0.5f * ROUNDED(sinhR + coshExcess), shifted);
  return result;
}

float sinh(float x) { return FLIP(__hyperbolicf(__fabs(x), -1.0f), SIGN_OF(x)); }
float cosh(float x) { return __hyperbolicf(__fabs(x), 1.0f); }
