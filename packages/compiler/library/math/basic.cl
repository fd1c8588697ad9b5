#pragma types float double

T fabs(T x) { return __fabs(x); }
T mad(T x, T y, T z) { return __mad(x, y, z); }
