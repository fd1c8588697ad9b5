#pragma types float double

#if defined(__FAST_RELAXED_MATH__)
#define IGNORING_NAN(result) (result)
#elif HAS_IEEE_FLOATS
// The intrinsics give x when y is NaN.
#define IGNORING_NAN(result) (isnan(x) ? y : result)
#else
#define IGNORING_NAN(result) (isnan(x) ? y : isnan(y) ? x : result)
#endif

T fmin(T x, T y) { return IGNORING_NAN(__fmin(x, y)); }
T fmax(T x, T y) { return IGNORING_NAN(__fmax(x, y)); }
