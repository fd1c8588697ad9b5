// Conversions between floats and (significand, exponent) pairs. No float arithmetic is used, so subnormals survive on
// every device.
#pragma types float double
#include "math/format.h"

// A fence keeps a rare branch from becoming selects, whose 64-bit shifts are costly once they are split.
#if HAS_SOFTWARE_FLOATS && T_BITS == 64
#define RARELY(count) __fence(count)
#else
#define RARELY(count) (count)
#endif

// The significand of a finite x, with its leading one at IMPLICIT_BIT. Zero gives 0 and the minimum exponent.
U __unpack(T x, int *exponent) {
  U magnitude = MAGNITUDE(x);
  U significand = (magnitude & (IMPLICIT_BIT - 1)) | IMPLICIT_BIT;
  int biased = magnitude >> FRACTION_BITS;
  if (biased == 0) {
    int shift = RARELY((int)__clz(magnitude)) - (T_BITS - 1 - FRACTION_BITS);
    significand = magnitude << shift;
    biased = 1 - shift;
  }
  *exponent = biased - BIAS;
  return significand;
}

// The last bit of the result is a sticky bit: it is set if any nonzero bit was shifted out.
U __shift_right_sticky(U a, int count) {
  int n = __smin(count, T_BITS - 1);
  return a >> n | (a << 1 << ~n != 0);
}

// Rounds to nearest even. The bit just under SIGN_BIT has the exponent `biased`, which is at least 1.
U __round_magnitude(U significand, int biased) {
  const int dropped = T_BITS - 2 - FRACTION_BITS;
  U rounded = (significand + (((1u << (dropped - 1)) - 1) + ((uint)significand >> dropped & 1))) >> dropped;
  // The leading one, and any carry from rounding, add to the exponent's field.
  return ((U)(biased - 1) << FRACTION_BITS) + rounded;
}

// Rounds to nearest even. The significand has its leading one just under SIGN_BIT, and that one has weight 2^exponent.
T __pack(T sign, U significand, int exponent) {
  int biased = exponent + BIAS;
  if (biased < 1) significand = __shift_right_sticky(significand, RARELY(1 - biased));
  return as_T(SIGN_OF(sign) | (biased > 2 * BIAS ? INFINITE_BITS : __round_magnitude(significand, __smax(biased, 1))));
}
