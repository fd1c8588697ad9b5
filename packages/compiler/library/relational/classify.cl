// These test bits, because a GPU's compiler may assume that no float is infinite or NaN.
#pragma types float double

#define MAGNITUDE(x) (as_I(x) & (I)(~(U)0 >> 1))
#define INFINITE_BITS (T_BITS == 32 ? (I)0x7f800000 : (I)0x7ff0000000000000)

#if HAS_IEEE_FLOATS
int isnan(T x) { return x != x; }
#else
int isnan(T x) { return MAGNITUDE(x) > INFINITE_BITS; }
#endif

int isinf(T x) { return MAGNITUDE(x) == INFINITE_BITS; }
int isfinite(T x) { return MAGNITUDE(x) < INFINITE_BITS; }
int isnormal(T x) { return (as_I(x) & INFINITE_BITS) != 0 && isfinite(x); }
int signbit(T x) { return as_I(x) < 0; }
