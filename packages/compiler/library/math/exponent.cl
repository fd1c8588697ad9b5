#pragma types float double
#include "math/format.h"

T frexp(T x, int *exponent) {
  int leading;
  U fraction = __unpack(x, &leading) - IMPLICIT_BIT;
  *exponent = IS_FINITE_NONZERO(x) ? leading + 1 : 0;
  return as_T(IS_FINITE_NONZERO(x) ? SIGN_OF(x) | as_U((T)0.5f) | fraction : as_U(x));
}

int ilogb(T x) {
  int exponent;
  __unpack(x, &exponent);
  int special = MAGNITUDE(x) == 0 ? FP_ILOGB0 : isnan(x) ? FP_ILOGBNAN : INT_MAX;
  return IS_FINITE_NONZERO(x) ? exponent : special;
}

T logb(T x) {
  int exponent;
  __unpack(x, &exponent);
  U special = MAGNITUDE(x) == 0 ? SIGN_BIT | INFINITE_BITS : MAGNITUDE(x);
  return as_T(IS_FINITE_NONZERO(x) ? as_U((T)exponent) : special);
}
