// Payne and Hanek's reduction: of x * 2/pi, only two bits above the point and 126 below it are computed.
#pragma types double
#include "math/double/bits.h"

ulong __two_over_pi_window64(uint start) {
  uint shift = start % 64;
  return __two_over_pi64[start / 64] << shift | __two_over_pi64[start / 64 + 1] >> 1 >> (63 - shift);
}

double2 __reduce_huge_angle64(double x) {
  ulong bits = as_ulong(x);
  ulong significand = bits & (1ul << 52) - 1 | 1ul << 52;
  // Earlier bits of 2/pi would add only whole turns.
  uint start = (uint)(bits << 1 >> 53) - 1013;

  // Long multiplication from the least significant word, keeping the last two words.
  ulong top = 0, below = 0, carry = 0;
  for (uint end = start + 192; end != start; end -= 64) {
    ulong word = __two_over_pi_window64(end - 64);
    below = top;
    top = significand * word + carry;
    carry = mul_hi(significand, word) + (top < carry);
  }

  long fraction = (long)(top << 2) >> 2;
  ulong k = (top - fraction) >> 62;
  double head = fraction;
  double tail = __mad((double)below, 0x1p-64, (double)(fraction - (long)head));
  double r = __mad(head, M_PI_2, __mad(tail, M_PI_2, head * 0x1.1a62633145c07p-54)) * 0x1p-62;
  // x - x is NaN for an infinity.
  return (double2)(FLIP_SIGN(r, bits) + (x - x), as_double((x < 0 ? 4 - k : k) | as_ulong(0x1p52)));
}
