#pragma types float
#include "math/float/common.h"

#define ONE as_int(1.0f)
#define IS_BELOW_ZERO(x) (as_uint(x) > 0x80000000u)

// The sign bit, if y is an odd integer.
int __powf_parity(float y) { return IS_FINITE(y) & __fabs(__mad(__ftrunc(0.5f * y), -2.0f, y)) == 1 ? SIGN_BIT : 0; }

#ifdef __FAST_RELAXED_MATH__

float __powf_relaxed(float x, float y, int parity) {
  return y == 0 ? 1.0f : FLIP(native_powr(__fabs(x), y), as_int(x) & parity);
}

float __powf_general(float x, float y) { return __powf_relaxed(x, y, __powf_parity(y)); }
float __pownf_general(float x, int n) { return __powf_relaxed(x, (float)n, n << 31); }
float powr(float x, float y) { return native_powr(x, y); }
float rootn(float x, int n) { return __powf_relaxed(x, 1 / (float)n, n << 31); }

#else

bool __powf_is_special(float x, float y, float3 parts) {
  bool isSpecial = !IS_POSITIVE_NORMAL(x) | MAGNITUDE(parts.z) > as_int(125.0f);
  return isSpecial | (!HAS_IEEE_FLOATS && !IS_FINITE(y));
}

// The bits of |x|^y, for any x and y.
int __powf_special(float x, float y, float3 parts) {
  int base = MAGNITUDE(x);
  int result = as_int(__expf_extreme(parts.z, parts.x, parts.y));
  int limit = (base < ONE) == (as_int(y) < 0) ? INFINITE_BITS : 0;
  result = base == 0 | base == INFINITE_BITS | !IS_FINITE(y) ? limit : result;
  result = base == ONE ? ONE : result;
  result = IS_NAN(x) | IS_NAN(y) ? INT_MAX : result;
  return MAGNITUDE(y) == 0 ? ONE : result;
}

float __powf_general(float x, float y) {
  float3 parts = __powf_parts(x, y, ROUNDED(y - HEAD(y)));
  int result = as_int(SCALE_BY(parts.x, parts.y));
  if (__powf_is_special(x, y, parts)) {
    bool isComplex = IS_BELOW_ZERO(x) & IS_FINITE(x) & IS_FINITE(y) & __ftrunc(y) != y;
    result = __powf_special(x, y, parts) | as_int(x) & __powf_parity(y);
    result = isComplex ? INT_MAX : as_int(x) == ONE ? ONE : result;
  }
  return as_float(result);
}

float __pownf_general(float x, int n) {
  float y = (float)n;
  float3 parts = __powf_parts(x, y, ROUNDED(ROUNDED((float)(n & -256) - HEAD(y)) + (float)(n & 255)));
  int result = as_int(SCALE_BY(parts.x, parts.y));
  if (__powf_is_special(x, y, parts)) result = __powf_special(x, y, parts) | as_int(x) & n << 31;
  return as_float(result);
}

float powr(float x, float y) {
  float3 parts = __powf_parts(x, y, ROUNDED(y - HEAD(y)));
  int result = as_int(SCALE_BY(parts.x, parts.y));
  if (__powf_is_special(x, y, parts)) {
    bool isIndeterminate = MAGNITUDE(y) == 0 & (MAGNITUDE(x) == 0 | !IS_FINITE(x)) | as_int(x) == ONE & !IS_FINITE(y);
    result = isIndeterminate | IS_BELOW_ZERO(x) ? INT_MAX : __powf_special(x, y, parts);
  }
  return as_float(result);
}

float rootn(float x, int n) {
  float y = ROUNDED(1 / (float)n);
  float3 parts = __powf_parts(x, y, ROUNDED(ROUNDED(__mad(-HEAD(y), (float)n, 1.0f)) * y));
  int result = as_int(SCALE_BY(parts.x, parts.y));
  if (__powf_is_special(x, y, parts) | n == 0) {
    result = __powf_special(x, y, parts) | as_int(x) & n << 31;
    result = n == 0 | IS_BELOW_ZERO(x) & (n & 1) == 0 ? INT_MAX : result;
  }
  return as_float(result);
}

#endif

// Small constant exponents are the most common, and fold to multiplications.
float pow(float x, float y) {
  float result = x * x;
  if (as_int(y) != as_int(2.0f)) result = __powf_general(x, y);
  return result;
}

float pown(float x, int n) {
  float result = x * x * (n == 3 ? x : 1.0f);
  if ((n | 1) != 3) result = __pownf_general(x, n);
  return result;
}
