#pragma types float double

T min(T x, T y) { return __fmin(x, y); }
T max(T x, T y) { return __fmax(x, y); }

#if HAS_IEEE_FLOATS
// In this order of operands a NaN gives `low`.
T clamp(T x, T low, T high) { return __fmin(__fmax(low, x), high); }
#else
T clamp(T x, T low, T high) { return __fmin(isnan(x) ? low : __fmax(low, x), high); }
#endif
