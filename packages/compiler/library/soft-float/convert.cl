// The names end with the IR type that is not `f64`, or for `fconvert` with that of the operand.
#pragma types double
#include "math/format.h"

double __soft_fconvert_f32(float x) {
  int exponent;
  ulong significand = (ulong)__unpack(x, &exponent) << 29;
  // The leading one adds 1 to the exponent's field.
  int field = significand == 0 ? 0 : exponent == FLT_MAX_EXP ? 2 * BIAS : exponent + BIAS - 1;
  return as_double((ulong)(as_uint(x) >> 31) << 63 | ((ulong)field << FRACTION_BITS) + significand);
}

float __soft_fconvert_f64(double x) {
  // A zero or a subnormal is taken as normal, and underflows all the same.
  ulong significand = (as_ulong(x) << 11 | SIGN_BIT) >> 1;
  uint truncated = (uint)(significand >> 32) | ((uint)significand != 0);
  uint result = as_uint(__pack(as_float((uint)(as_ulong(x) >> 32)), truncated, BIASED_EXPONENT(x) - BIAS));
  return as_float(IS_NAN(x) ? result | 0x400000 : result);
}

double __soft_utof_i32(uint x) {
  int zeros = __clz(x);
  return as_double(x == 0 ? 0 : ((ulong)(BIAS + 30 - zeros) << FRACTION_BITS) + ((ulong)(x << zeros) << 21));
}

double __soft_utof_i64(ulong x) {
  int zeros = (int)__clz(x);
  ulong normalized = x << zeros;
  return as_double(x == 0 ? 0 : __round_magnitude(normalized >> 1 | normalized & 1, BIAS + 63 - zeros));
}

double __soft_stof_i32(int x) { return as_double(as_ulong(__soft_utof_i32(abs(x))) | (long)x & SIGN_BIT); }
double __soft_stof_i64(long x) { return as_double(as_ulong(__soft_utof_i64(abs(x))) | x & SIGN_BIT); }

// These ignore the sign.
uint __soft_ftou_i32(double x) {
  int exponent = BIASED_EXPONENT(x) - BIAS;
  return exponent < 0 ? 0 : ((uint)(as_ulong(x) >> 21) | 0x80000000) >> (31 - exponent);
}

ulong __soft_ftou_i64(double x) {
  int exponent = BIASED_EXPONENT(x) - BIAS;
  return exponent < 0 ? 0 : (as_ulong(x) << 11 | SIGN_BIT) >> (63 - exponent);
}

int __soft_ftos_i32(double x) {
  uint magnitude = __soft_ftou_i32(x);
  return IS_NEGATIVE(x) ? -magnitude : magnitude;
}

long __soft_ftos_i64(double x) {
  ulong magnitude = __soft_ftou_i64(x);
  return IS_NEGATIVE(x) ? -magnitude : magnitude;
}
