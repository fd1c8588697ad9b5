#pragma types float double
#include "math/format.h"

#if T_BITS == 32
#define PAIR float2
#else
#define PAIR double2
#endif

// An infinite operand gives infinity, even if the other is NaN.
T hypot(T x, T y) {
  U result = as_U(length((PAIR)(x, y)));
  return as_T(isinf(x) || isinf(y) ? INFINITE_BITS : result);
}
