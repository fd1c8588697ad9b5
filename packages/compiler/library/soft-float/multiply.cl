#pragma types double
#include "math/format.h"

double __soft_fmul(double x, double y) {
  int exponentX, exponentY;
  ulong2 product = __multiply_significands(__unpack(x, &exponentX), __unpack(y, &exponentY));
  ulong truncated = product.y | (product.x != 0);
  int carry = (int)(product.y >> 61);
  ulong sign = SIGN_OF(x) ^ SIGN_OF(y);
  double result = __pack(as_double(sign), carry ? truncated << 1 : truncated << 2, exponentX + exponentY + carry);

  if (!IS_SPECIAL_EXPONENT(exponentX) && !IS_SPECIAL_EXPONENT(exponentY)) return result;
  ulong larger = __umax(MAGNITUDE(x), MAGNITUDE(y));
  bool isInvalid = IS_NAN(larger) || (larger == INFINITE_BITS && (MAGNITUDE(x) == 0 || MAGNITUDE(y) == 0));
  return as_double(isInvalid ? NAN_BITS : larger == INFINITE_BITS ? sign | INFINITE_BITS : sign);
}

double __soft_fma_f64(double x, double y, double z) { return __fma_in_integers(x, y, z); }
