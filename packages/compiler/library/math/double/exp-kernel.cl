// exp(x) = 2^k * exp(r), where |r| <= ln 2 / 2. Its "parts" are exp(r) - 1 in .x and k + SHIFTER in .y.
#pragma types double
#include "math/double/bits.h"
#include "math/double/polynomial.h"

// (exp(r) - 1 - r) / r^2
double __exp_series64(double r) {
  return POLY10(r, 0.5000000000000006, 0.166666666666666, 0.04166666666657381, 0.008333333333383512,
    0.0013888888932304959, 0.00019841269731603212, 2.4801504534211256e-05, 2.7557396645075947e-06,
    2.762629393093817e-07, 2.5057134284494402e-08);
}

double2 __exp_parts64(double x) {
  double shifted = __mad(x, M_LOG2E, SHIFTER);
  double k = shifted - SHIFTER;
  double r = __mad(k, -LN2_LOW, __mad(k, -LN2_HIGH, x));
  return (double2)(__mad(r * r, __exp_series64(r), r), shifted);
}

// Takes a wide argument, and is accurate enough that a representable power is exact.
double2 __wide_exp_parts(double2 x) {
  double shifted = __mad(x.x, M_LOG2E, SHIFTER);
  double k = shifted - SHIFTER;
  double high = __mad(k, -LN2_HIGH, x.x);
  double low = __mad(k, -LN2_LOW, x.y);
  double r = high + low;
  return (double2)(high + __mad(r * r, __exp_series64(r), low), shifted);
}

// value * 2^k for any k. Far out of range the reduction has failed, and `value` is ignored.
double __exp_scale64(double value, double shifted) {
  double k = shifted - SHIFTER;
  double scale = POWER_OF_TWO(shifted);
  if (__fabs(k) > 1022) {
    bool isOutOfRange = __fabs(k) > 1500;
    double firstHalf = __mad(k, 0.5, SHIFTER);
    value = isOutOfRange ? (k < 0 ? 0.0 : INFINITY) : value * POWER_OF_TWO(firstHalf);
    scale = isOutOfRange ? 1.0 : POWER_OF_TWO(shifted - firstHalf + SHIFTER);
  }
  return value * scale;
}

double __exp_join64(double2 parts) { return __exp_scale64(1 + parts.x, parts.y); }

// Needs 2^k to be a normal number.
double __expm1_join64(double2 parts) {
  double scale = POWER_OF_TWO(parts.y);
  return __mad(parts.x, scale, scale - 1);
}
