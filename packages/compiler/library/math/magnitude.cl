#pragma types float double
#include "math/format.h"

// With equal magnitudes only the signs can differ. If one operand is NaN, the result is the other.
T maxmag(T x, T y) {
  U larger = MAGNITUDE(x) > MAGNITUDE(y) ? as_U(x) : MAGNITUDE(x) < MAGNITUDE(y) ? as_U(y) : as_U(x) & as_U(y);
  return isnan(x) ? y : isnan(y) ? x : as_T(larger);
}

T minmag(T x, T y) {
  return as_T(MAGNITUDE(x) < MAGNITUDE(y) ? as_U(x) : MAGNITUDE(x) > MAGNITUDE(y) ? as_U(y) : as_U(x) | as_U(y));
}
