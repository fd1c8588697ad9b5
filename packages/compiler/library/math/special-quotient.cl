#pragma types float double
#include "math/format.h"

// `x / y` where an operand is zero, infinite or NaN.
T __divide_special_values(T x, T y) {
  U sign = SIGN_OF(x) ^ SIGN_OF(y);
  bool isInvalid = IS_NAN(x) || IS_NAN(y) || MAGNITUDE(x) == MAGNITUDE(y);
  return as_T(isInvalid ? NAN_BITS : MAGNITUDE(x) > MAGNITUDE(y) ? sign | INFINITE_BITS : sign);
}
