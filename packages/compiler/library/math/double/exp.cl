#pragma types double
#include "math/double/bits.h"

double exp(double x) { return __exp_join64(__exp_parts64(x)); }

double exp2(double x) {
  double shifted = x + SHIFTER;
  double r = (x - (shifted - SHIFTER)) * M_LN2;
  return __exp_scale64(1 + __mad(r * r, __exp_series64(r), r), shifted);
}

double expm1(double x) {
  // Below -40 the result rounds to -1.
  double2 parts = __exp_parts64(__fmax(x, -40.0));
  double result = __expm1_join64(parts);
  if (x > 700) result = __exp_join64(parts);
  return copysign(result, x);
}
