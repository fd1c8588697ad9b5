// The IR's 64-bit opcodes, for devices that have only 32-bit integers. `x` is the low word and `y` the high one.

uint2 __int64_add(uint2 a, uint2 b) {
  uint low = a.x + b.x;
  return (uint2)(low, a.y + b.y + (low < a.x));
}

uint2 __int64_sub(uint2 a, uint2 b) { return (uint2)(a.x - b.x, a.y - b.y - (a.x < b.x)); }

uint2 __int64_negate_if(uint2 a, int negate) { return negate ? __int64_sub((uint2)(0u), a) : a; }

uint2 __int64_mul(uint2 a, uint2 b) {
  uint a0 = a.x & 0xffffu, a1 = a.x >> 16, b0 = b.x & 0xffffu, b1 = b.x >> 16;
  uint first = a1 * b0 + (a0 * b0 >> 16);
  uint second = a0 * b1 + (first & 0xffffu);
  uint carried = a1 * b1 + (first >> 16) + (second >> 16);
  return (uint2)(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

// The same for a constant `b`, whose terms fold to leave three shifts and four multiplications for the low words.
// With b.x = b0 + 2^16 b1 + 2^32 wrap and |b0| + |b1| <= 2^16, the biased sum of the two middle products fits in a
// word. The carry from a0 * b0 is not computed: the low word of the product implies it.
uint2 __int64_mul_constant(uint2 a, uint2 b) {
  int b0 = (b.x >> 16) + (b.x & 0xffffu) > 0x10000 ? (short)b.x : (int)(b.x & 0xffffu);
  int upper = (b.x >> 16) + (b0 < 0);
  bool wraps = upper + __smax(b0, -b0) > 0x10000;
  int b1 = wraps ? upper - 0x10000 : upper;
  uint bias = __smax(-b0, 0) + __smax(-b1, 0);

  uint low = a.x * b.x, a1 = a.x >> 16;
  // Both sums are complemented, so that each shifted term is added: a GPU shifts and adds in one instruction.
  uint middle = a.x * -b1 + a1 * (((uint)b1 << 16) - b0) + ~((bias << 16) + __smax(b0, 0)) + (low >> 16);
  uint high = a1 * -b1 + a.x * -(b.y + wraps) + a.y * -b.x + (bias - 0x10000) + (middle >> 16);
  return (uint2)(low, ~high);
}

int __int64_eq(uint2 a, uint2 b) { return ((a.x ^ b.x) | (a.y ^ b.y)) == 0; }
int __int64_ne(uint2 a, uint2 b) { return !__int64_eq(a, b); }
int __int64_ult(uint2 a, uint2 b) { return a.y == b.y ? a.x < b.x : a.y < b.y; }
int __int64_slt(uint2 a, uint2 b) { return a.y == b.y ? a.x < b.x : (int)a.y < (int)b.y; }
int __int64_ule(uint2 a, uint2 b) { return !__int64_ult(b, a); }
int __int64_sle(uint2 a, uint2 b) { return !__int64_slt(b, a); }

uint2 __int64_umin(uint2 a, uint2 b) { return __int64_ult(a, b) ? a : b; }
uint2 __int64_umax(uint2 a, uint2 b) { return __int64_ult(a, b) ? b : a; }
uint2 __int64_smin(uint2 a, uint2 b) { return __int64_slt(a, b) ? a : b; }
uint2 __int64_smax(uint2 a, uint2 b) { return __int64_slt(a, b) ? b : a; }
