// These work on |x| and add zero, which gives every exact zero and pole the sign that the standard requires.
#pragma types double
#include "math/double/bits.h"

double2 __reduce_half_turns64(double x) {
  double magnitude = __fabs(x);
  double withinTurn = magnitude - 2 * __rint(magnitude * 0.5);
  double k = __rint(2 * withinTurn);
  return (double2)(__mad(k, -0.5, withinTurn) * M_PI, k + 0x1.8p52);
}

double sinpi(double x) { return FLIP_SIGN(__sin_of_angle64(__reduce_half_turns64(x)) + 0.0, as_ulong(x)); }
double cospi(double x) { return __cos_of_angle64(__reduce_half_turns64(x)) + 0.0; }
double tanpi(double x) { return sinpi(x) / cospi(x); }
