#pragma types float

#if HAS_HARDWARE_MATH

float native_log(float x) { return __log2(x) * M_LN2_F; }
float native_log2(float x) { return __log2(x); }
float native_log10(float x) { return __log2(x) * 0.30103f; }

#else

// The full-precision functions cost little more than their polynomials.
float native_log(float x) { return log(x); }
float native_log2(float x) { return log2(x); }
float native_log10(float x) { return log(x) * M_LOG10E_F; }

#endif

float native_powr(float x, float y) { return native_exp2(y * native_log2(x)); }
