// Division and square root. Float arithmetic estimates the digits of the result, and exact remainders correct them.
// Remainders are below 2^63, so their terms may wrap.
#pragma types double
#include "math/format.h"

double __soft_fdiv(double x, double y) {
  int exponentX, exponentY;
  ulong remainder = __unpack(x, &exponentX), divisor = __unpack(y, &exponentY);
  int shift = remainder < divisor;
  if (shift) remainder <<= 1;

  // The dividend here is 2^18 * (1 - 2^-20). That exceeds WGSL's errors, so a digit is never too large, and it is too
  // small by less than 2.
  float reciprocal = 0x1.ffffep17f / (float)(int)(divisor >> 23);
  ulong quotient = 0;
  for (int i = 0; i < 3; i++) {
    uint digit = (uint)((float)(int)(remainder >> 23) * reciprocal);
    remainder = (remainder << 18) - digit * divisor;
    quotient = (quotient << 18) + digit;
  }
  quotient += remainder >= divisor;
  bool isInexact = remainder != 0 && remainder != divisor;

  ulong sign = SIGN_OF(x) ^ SIGN_OF(y);
  double result = __pack(as_double(sign), quotient << 8 | isInexact, exponentX - exponentY - shift);
  return IS_SPECIAL_EXPONENT(exponentX) || IS_SPECIAL_EXPONENT(exponentY) ? __divide_special_values(x, y) : result;
}

double __soft_sqrt(double x) {
  int exponent;
  ulong radicand = __unpack(x, &exponent);
  if (exponent & 1) radicand <<= 1;

  // An estimate of 21 bits, then two Newton steps of 17 bits each. The root is then within 1 of the exact one.
  float leading = (float)(int)(radicand >> 24), inverse = __rsqrt(leading);
  ulong root = (uint)(leading * inverse * 64.0f);
  long remainder = radicand - (root * root << 12);
  root = (root << 17) + (int)((float)(int)(remainder >> 8) * inverse * 64.0f);
  remainder = (radicand << 22) - root * root;
  root = (root << 17) + (int)__rint((float)(int)(remainder >> 12) * inverse * 32.0f);
  remainder = (radicand << 56) - root * root;
  root -= IS_NEGATIVE(remainder);

  ulong result = __round_magnitude(root << 8 | (remainder != 0), (exponent >> 1) + BIAS);
  if (IS_SPECIAL_EXPONENT(exponent) || IS_NEGATIVE(x)) result = as_ulong(x) > SIGN_BIT ? NAN_BITS : as_ulong(x);
  return as_double(result);
}
