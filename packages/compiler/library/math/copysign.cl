#pragma types float double

T copysign(T x, T y) { return bitselect(x, y, as_T((U)1 << (T_BITS - 1))); }
