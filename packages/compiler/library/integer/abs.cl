#pragma types char uchar short ushort int uint long ulong

#if T_IS_SIGNED
U abs(T x) { return __smax(+x, -x); }
#else
U abs(T x) { return x; }
#endif

U abs_diff(T x, T y) { return (U)max(x, y) - (U)min(x, y); }
