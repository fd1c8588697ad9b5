#pragma types float double
#include "math/format.h"

#if HAS_IEEE_FLOATS || defined(__FAST_RELAXED_MATH__)
#define KEEPING_SIGN(result) (result)
#else
// A GPU may drop the sign of a zero.
#define KEEPING_SIGN(result) as_T(as_U(result) | SIGN_OF(x))
#endif

T floor(T x) { return KEEPING_SIGN(__floor(x)); }
T ceil(T x) { return KEEPING_SIGN(__ceil(x)); }
T trunc(T x) { return KEEPING_SIGN(__ftrunc(x)); }
T rint(T x) { return KEEPING_SIGN(__rint(x)); }

// Adding exactly 0.5 would round the predecessor of 0.5 up to 1.
T round(T x) { return KEEPING_SIGN(__ftrunc(x + as_T((as_U((T)0.5f) - 1) | SIGN_OF(x)))); }
