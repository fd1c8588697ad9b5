#pragma types float double
#include "math/format.h"

#if HAS_IEEE_FLOATS
T fdim(T x, T y) { return x <= y ? 0 : x - y; }
#else
T fdim(T x, T y) { return as_T(isunordered(x, y) ? NAN_BITS : x > y ? as_U(x - y) : 0); }
#endif
