#pragma types uchar ushort uint ulong

// Exchanges adjacent groups of `bits` bits.
#define SWAP(x, bits) (((x) & LOW(bits)) << (bits) | ((x) >> (bits)) & LOW(bits))
#define LOW(bits) ((T)(T_MAX / ((1UL << (bits)) + 1)))

T __swap_bytes(T x) {
#if T_BITS > 8
  x = SWAP(x, 8);
#endif
#if T_BITS > 16
  x = SWAP(x, 16);
#endif
#if T_BITS > 32
  x = SWAP(x, 32);
#endif
  return x;
}

T __reverse_bits(T x) {
  x = SWAP(x, 1);
  x = SWAP(x, 2);
  return __swap_bytes((T)SWAP(x, 4));
}

T __rotate_right(T x, T count) { return rotate(x, (T)-count); }
