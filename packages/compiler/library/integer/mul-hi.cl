#pragma types char uchar short ushort int uint long ulong

#if T_BITS < 32
T mul_hi(T x, T y) { return (uint)x * (uint)y >> T_BITS; }
#elif T_IS_SIGNED
T mul_hi(T x, T y) { return mul_hi((U)x, (U)y) - (x >> (T_BITS - 1) & y) - (y >> (T_BITS - 1) & x); }
#elif T_BITS == 32
// A CPU has an instruction for this. A GPU's backend expands it once it knows which operands are constants.
T mul_hi(T x, T y) { return (ulong)x * y >> 32; }
#else
// Long multiplication in half words, since no wider type is cheap on every device.
T mul_hi(T x, T y) {
  const int bits = T_BITS / 2;
  const T low = T_MAX >> bits;
  T first = (x >> bits) * (y & low) + ((x & low) * (y & low) >> bits);
  T second = (x & low) * (y >> bits) + (first & low);
  return (x >> bits) * (y >> bits) + (first >> bits) + (second >> bits);
}
#endif

T mad_hi(T x, T y, T z) { return mul_hi(x, y) + z; }
