// Shift counts wrap at 32, so the bits that cross between words are shifted in two steps, which handles a count of 0.

uint2 __int64_shl(uint2 a, uint2 count) {
  uint n = count.x;
  uint low = a.x << n, high = a.y << n | a.x >> 1 >> ~n;
  return n & 32 ? (uint2)(0u, low) : (uint2)(low, high);
}

uint2 __int64_ushr(uint2 a, uint2 count) {
  uint n = count.x;
  uint low = a.x >> n | a.y << 1 << ~n, high = a.y >> n;
  return n & 32 ? (uint2)(high, 0u) : (uint2)(low, high);
}

uint2 __int64_sshr(uint2 a, uint2 count) {
  uint n = count.x;
  uint low = a.x >> n | a.y << 1 << ~n, high = (int)a.y >> n, sign = (int)a.y >> 31;
  return n & 32 ? (uint2)(high, sign) : (uint2)(low, high);
}

uint2 __int64_rotl(uint2 a, uint2 count) {
  uint n = count.x;
  uint2 swapped = n & 32 ? a.yx : a;
  return (uint2)(swapped.x << n | swapped.y >> 1 >> ~n, swapped.y << n | swapped.x >> 1 >> ~n);
}

uint2 __int64_clz(uint2 a) { return (uint2)(a.y ? __clz(a.y) : 32 + __clz(a.x), 0u); }
uint2 __int64_ctz(uint2 a) { return (uint2)(a.x ? __ctz(a.x) : 32 + __ctz(a.y), 0u); }
uint2 __int64_popcount(uint2 a) { return (uint2)(__popcount(a.x) + __popcount(a.y), 0u); }
