// The quotient, then the remainder. As for every integer in the IR, x / 0 is x and x % 0 is 0.
uint4 __int64_divide(uint2 a, uint2 b) {
  if ((b.x | b.y) == 0) return (uint4)(a, 0u, 0u);
  if ((a.y | b.y) == 0) return (uint4)(a.x / b.x, 0u, a.x % b.x, 0u);

  // Long division, from the highest bit that the quotient can have.
  int top = (int)(__int64_clz(b).x - __int64_clz(a).x);
  uint2 quotient = 0u, one = (uint2)(1u, 0u), divisor = __int64_shl(b, (uint2)((uint)top, 0u));
  for (int bit = top; bit >= 0; bit--) {
    quotient = __int64_shl(quotient, one);
    if (__int64_ule(divisor, a)) {
      a = __int64_sub(a, divisor);
      quotient.x |= 1u;
    }
    divisor = __int64_ushr(divisor, one);
  }
  return (uint4)(quotient, a);
}

uint4 __int64_divide_magnitudes(uint2 a, uint2 b) {
  return __int64_divide(__int64_negate_if(a, (int)a.y < 0), __int64_negate_if(b, (int)b.y < 0));
}

uint2 __int64_udiv(uint2 a, uint2 b) { return __int64_divide(a, b).xy; }
uint2 __int64_urem(uint2 a, uint2 b) { return __int64_divide(a, b).zw; }
uint2 __int64_sdiv(uint2 a, uint2 b) {
  return __int64_negate_if(__int64_divide_magnitudes(a, b).xy, (int)(a.y ^ b.y) < 0);
}
uint2 __int64_srem(uint2 a, uint2 b) { return __int64_negate_if(__int64_divide_magnitudes(a, b).zw, (int)a.y < 0); }
