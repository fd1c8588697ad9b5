// A wide value is an unevaluated sum: .x is the rounded value and .y is the rounding error.
#pragma types double
#include "math/double/bits.h"

// The first operand must be the larger, or zero.
double2 __wide_sum(double large, double small) {
  double sum = large + small;
  return (double2)(sum, large - sum + small);
}

double2 __wide_product(double a, double b) {
  double product = a * b;
#if HAS_FMA
  return (double2)(product, __fma(a, b, -product));
#else
  double aHigh = LEADING_BITS(a, 26);
  double bHigh = LEADING_BITS(b, 26);
  return (double2)(product, aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * b);
#endif
}

double2 __wide_times(double2 a, double b) {
  double2 product = __wide_product(a.x, b);
  return (double2)(product.x, __mad(a.y, b, product.y));
}
