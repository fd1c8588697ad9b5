#pragma types char uchar short ushort int uint long ulong

#if T_IS_SIGNED || T_BITS < 32
T min(T x, T y) { return __smin(+x, +y); }
T max(T x, T y) { return __smax(+x, +y); }
#else
T min(T x, T y) { return __umin(x, y); }
T max(T x, T y) { return __umax(x, y); }
#endif

T clamp(T x, T low, T high) { return min(max(x, low), high); }
