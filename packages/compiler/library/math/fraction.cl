#pragma types float double
#include "math/format.h"

T modf(T x, T *integral) {
  T truncated = trunc(x);
  *integral = truncated;
  return as_T((isinf(x) ? 0 : MAGNITUDE(x - truncated)) | SIGN_OF(x));
}

T fract(T x, T *integral) {
  T floored = floor(x);
  *integral = floored;
  // Just below an integer the difference rounds up to 1, which is outside the range of `fract`.
  U fraction = as_U(__fmin(x - floored, as_T(as_U((T)1) - 1)));
  return as_T(IS_FINITE_NONZERO(x) ? fraction : isinf(x) ? SIGN_OF(x) : as_U(x));
}
