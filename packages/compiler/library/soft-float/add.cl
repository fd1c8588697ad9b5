#pragma types double
#include "math/format.h"

// The significand of a finite `magnitude`, with 9 guard bits. A subnormal one is not normalized.
#define WITH_GUARD_BITS(magnitude, biased) ((magnitude - ((ulong)(biased - 1) << FRACTION_BITS)) << 9)

double __soft_fadd(double x, double y) {
  bool isSwapped = MAGNITUDE(x) < MAGNITUDE(y);
  double large = isSwapped ? y : x, small = isSwapped ? x : y;
  int biased = __smax(BIASED_EXPONENT(large), 1), biasedSmall = __smax(BIASED_EXPONENT(small), 1);
  ulong augend = WITH_GUARD_BITS(MAGNITUDE(large), biased);
  ulong addend = __shift_right_sticky(WITH_GUARD_BITS(MAGNITUDE(small), biasedSmall), biased - biasedSmall);
  bool subtracts = SIGN_OF(x) != SIGN_OF(y);
  ulong sum = augend + (subtracts ? -addend : addend);

  // Normalization stops at the minimum exponent, where a sum is exact.
  int shift = __smin((int)__clz(sum) - 1, biased);
  ulong result = SIGN_OF(large) | __round_magnitude(sum << shift, biased + 1 - shift);
  if (sum == 0) result = SIGN_OF(x) & SIGN_OF(y);
  if (biased - shift >= 2 * BIAS) result = SIGN_OF(large) | INFINITE_BITS;
  if (biased > 2 * BIAS) result = IS_NAN(large) || sum == 0 ? NAN_BITS : as_ulong(large);
  return as_double(result);
}
