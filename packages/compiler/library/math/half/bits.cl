// The functions that depend on the encoding. Those that math/half does not define compute in `float` and round.
#pragma types half

#define MAGNITUDE(x) (as_ushort(x) & 0x7fff)
#define SIGN_OF(x) (as_ushort(x) & 0x8000)
#define FROM_BITS(bits) as_half((ushort)(bits))

half fabs(half x) { return FROM_BITS(MAGNITUDE(x)); }
half copysign(half x, half y) { return FROM_BITS(MAGNITUDE(x) | SIGN_OF(y)); }

int isnan(half x) { return MAGNITUDE(x) > 0x7c00; }
int isinf(half x) { return MAGNITUDE(x) == 0x7c00; }
int isfinite(half x) { return MAGNITUDE(x) < 0x7c00; }
int isnormal(half x) { return MAGNITUDE(x) >= 0x400 && isfinite(x); }
int signbit(half x) { return as_ushort(x) >> 15; }
