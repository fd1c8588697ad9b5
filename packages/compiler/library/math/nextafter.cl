#pragma types half float double
#include "math/format.h"

T nextafter(T x, T y) {
  bool isTowardZero = SIGN_OF(x) != SIGN_OF(y) || MAGNITUDE(y) < MAGNITUDE(x);
  U next = MAGNITUDE(x) == 0 ? SIGN_OF(y) | 1 : as_U(x) + (isTowardZero ? -1 : 1);
  bool areEqual = as_U(x) == as_U(y) || (MAGNITUDE(x) | MAGNITUDE(y)) == 0;
  return as_T((U)(isunordered(x, y) ? NAN_BITS : areEqual ? as_U(y) : next));
}
