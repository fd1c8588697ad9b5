#pragma types float

float native_divide(float x, float y) { return x / y; }
float native_recip(float x) { return 1 / x; }
float native_sqrt(float x) { return __sqrt(x); }

#if HAS_HARDWARE_MATH
float native_rsqrt(float x) { return __rsqrt(x); }
#else
float native_rsqrt(float x) { return 1 / __sqrt(x); }
#endif
