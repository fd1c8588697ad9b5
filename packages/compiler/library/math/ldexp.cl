#pragma types float double
#include "math/format.h"

T ldexp(T x, int n) {
  T result = x * POWER_OF_TWO(n);
  if ((uint)n + (BIAS - 1) >= 2 * BIAS) {
    // 2^n is not a normal number.
    int exponent;
    U significand = __unpack(x, &exponent) << (T_BITS - 2 - FRACTION_BITS);
    T scaled = __pack(x, significand, exponent + __smin(__smax(n, -4 * BIAS), 4 * BIAS));
    result = IS_FINITE_NONZERO(x) ? scaled : x;
  }
  return result;
}
