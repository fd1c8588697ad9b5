#pragma types double
#include "math/format.h"

// Rounds the magnitude to an integer: to nearest even, or else up or down.
double __round_to_integer(double x, bool toNearest, bool up) {
  int exponent = BIASED_EXPONENT(x) - BIAS;
  ulong fractionMask = (IMPLICIT_BIT - 1) >> exponent;
  // With an exponent of 0, the bit above the mask is the last one of BIAS, which is odd, as the integer part is.
  bool isOdd = (as_ulong(x) & (fractionMask + 1)) != 0;
  ulong increment = toNearest ? (fractionMask >> 1) + isOdd : up ? fractionMask : 0;
  bool becomesOne = toNearest ? MAGNITUDE(x) > as_ulong(0.5) : up && MAGNITUDE(x) != 0;
  ulong belowOne = SIGN_OF(x) | (becomesOne ? as_ulong(1.0) : 0);
  ulong rounded = (as_ulong(x) + increment) & ~fractionMask;
  return as_double(exponent < 0 ? belowOne : exponent < FRACTION_BITS ? rounded : as_ulong(x));
}

double __soft_rint(double x) { return __round_to_integer(x, true, false); }
double __soft_ftrunc(double x) { return __round_to_integer(x, false, false); }
double __soft_floor(double x) { return __round_to_integer(x, false, IS_NEGATIVE(x)); }
double __soft_ceil(double x) { return __round_to_integer(x, false, !IS_NEGATIVE(x)); }
