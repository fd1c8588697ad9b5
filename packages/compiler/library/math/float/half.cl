// These may have an error of 8192 ULP, but keep the special values and a relative bound, which the native forms do not.
#pragma types float

float half_cos(float x) { return cos(x); }
float half_divide(float x, float y) { return __divide(x, y); }
float half_exp(float x) { return exp(x); }
float half_exp2(float x) { return exp2(x); }
float half_exp10(float x) { return exp10(x); }
float half_log(float x) { return log(x); }
float half_log2(float x) { return log2(x); }
float half_log10(float x) { return log10(x); }
float half_powr(float x, float y) { return powr(x, y); }
float half_recip(float x) { return 1 / x; }
float half_rsqrt(float x) { return rsqrt(x); }
float half_sin(float x) { return sin(x); }
float half_sqrt(float x) { return sqrt(x); }
float half_tan(float x) { return tan(x); }
