// An exact multiply-add in integers of two words: `x` is the low word and `y` the high one.
#pragma types float double
#include "math/format.h"

#if T_BITS == 32
#define WIDE uint2
#else
#define WIDE ulong2
#endif

// The product of two significands from `__unpack`. Its leading one is the third or fourth bit from the top.
WIDE __multiply_significands(U a, U b) {
#if T_BITS == 32
  return (WIDE)(a * b << 14, mul_hi(a << 8, b << 6));
#else
  // With digits of 14 bits, a column of products and its carry fit in 32 bits.
  const uint mask = 0x3fff;
  uint a0 = (uint)a & mask, a1 = (uint)a >> 14 & mask, a2 = (uint)(a >> 28) & mask, a3 = (uint)(a >> 32) >> 10;
  uint b0 = (uint)b & mask, b1 = (uint)b >> 14 & mask, b2 = (uint)(b >> 28) & mask, b3 = (uint)(b >> 32) >> 10;
  uint c0 = a0 * b0;
  uint c1 = a0 * b1 + (a1 * b0 + (c0 >> 14));
  uint c2 = a0 * b2 + (a1 * b1 + (a2 * b0 + (c1 >> 14)));
  uint c3 = a0 * b3 + (a1 * b2 + (a2 * b1 + (a3 * b0 + (c2 >> 14))));
  uint c4 = a1 * b3 + (a2 * b2 + (a3 * b1 + (c3 >> 14)));
  uint c5 = a2 * b3 + (a3 * b2 + (c4 >> 14));
  uint c6 = a3 * b3 + (c5 >> 14);
  uint4 words = (uint4)(c0 << 20, c3 << 30 | (c2 & mask) << 16 | (c1 & mask) << 2 | (c0 & mask) >> 12,
                        c5 << 26 | (c4 & mask) << 12 | (c3 & mask) >> 2, c6 << 8 | (c5 & mask) >> 6);
  return (WIDE)(upsample(words.y, words.x), upsample(words.w, words.z));
#endif
}

WIDE __shift_wide_right_sticky(WIDE a, int count) {
  int n = __smin(count, 2 * T_BITS - 1);
  a = n >= T_BITS ? (WIDE)(a.y | (a.x != 0), (U)0) : a;
  U shiftedOut = a.x << 1 << ~n;
  return (WIDE)(a.x >> n | a.y << 1 << ~n | (shiftedOut != 0), a.y >> n);
}

WIDE __negate_wide_if(WIDE a, bool negate) { return negate ? (WIDE)(-a.x, ~a.y + (a.x == 0)) : a; }

T __fma_in_integers(T x, T y, T z) {
  int exponentX, exponentY, exponentZ;
  WIDE product = __multiply_significands(__unpack(x, &exponentX), __unpack(y, &exponentY));
  WIDE addend = (WIDE)((U)0, __unpack(z, &exponentZ) << (T_BITS - 4 - FRACTION_BITS));
  U productSign = SIGN_OF(x) ^ SIGN_OF(y);

  // In both terms the fourth bit from the top has weight 2^exponent, which leaves bits for a carry and a sign.
  int difference = exponentX + exponentY - exponentZ;
  bool shiftsProduct = difference < 0 && MAGNITUDE(z) != 0;
  int exponent = shiftsProduct ? exponentZ : exponentX + exponentY;
  WIDE aligned = __shift_wide_right_sticky(shiftsProduct ? product : addend, abs(difference));
  aligned = __negate_wide_if(aligned, productSign != SIGN_OF(z));
  WIDE sum = (shiftsProduct ? addend : product) + aligned;
  sum.y += sum.x < aligned.x;
  U sign = (shiftsProduct ? SIGN_OF(z) : productSign) ^ (sum.y & SIGN_BIT);
  sum = __negate_wide_if(sum, IS_NEGATIVE(sum.y));

  // After so much cancellation the sum is exact, and its last bit is zero.
  if (sum.y == 0) {
    sum = (WIDE)((U)0, sum.x >> 1);
    exponent -= T_BITS - 1;
  }
  int shift = (int)__clz(sum.y) - 1;
  U significand = sum.y << shift | sum.x >> 1 >> ~shift | (sum.x << shift != 0);
  U result = as_U(__pack(as_T(sign), significand, exponent + 2 - shift));
  if (sum.y == 0) result = 0;

  if (IS_SPECIAL_EXPONENT(exponentX) || IS_SPECIAL_EXPONENT(exponentY) || exponentZ > BIAS) {
    U larger = __umax(MAGNITUDE(x), MAGNITUDE(y));
    bool isInfinite = larger == INFINITE_BITS, hasZeroFactor = MAGNITUDE(x) == 0 || MAGNITUDE(y) == 0;
    bool isInvalid = IS_NAN(larger) || IS_NAN(z);
    if (isInfinite && (hasZeroFactor || as_U(z) == ((productSign ^ SIGN_BIT) | INFINITE_BITS))) isInvalid = true;
    U finiteProductResult = MAGNITUDE(z) == 0 ? productSign & as_U(z) : as_U(z);
    result = isInvalid ? NAN_BITS : isInfinite ? productSign | INFINITE_BITS : finiteProductResult;
  }
  return as_T(result);
}
