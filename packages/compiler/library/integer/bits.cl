#pragma types char uchar short ushort int uint long ulong

#if T_BITS >= 32
T rotate(T x, T count) { return __rotl(x, count); }
T clz(T x) { return __clz(x); }
T ctz(T x) { return __ctz(x); }
T popcount(T x) { return __popcount(x); }
#else
T rotate(T x, T count) {
  uint bits = (U)x, left = count & (T_BITS - 1);
  return bits << left | bits >> (T_BITS - left);
}
T clz(T x) { return __clz((uint)(U)x) - (32 - T_BITS); }
T ctz(T x) { return __ctz(x | 1 << T_BITS); }
T popcount(T x) { return __popcount((uint)(U)x); }
#endif
