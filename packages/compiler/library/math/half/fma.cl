#pragma types half

#if HAS_IEEE_FLOATS
#define ROUNDED(x) (x)
#else
#define ROUNDED(x) __fence(x)
#endif

// The product is exact in a float. Rounding the sum to odd avoids double rounding in the final conversion.
half fma(half x, half y, half z) {
  float product = (float)x * (float)y;
  float sum = ROUNDED(product + (float)z);
#ifdef __FAST_RELAXED_MATH__
  return sum;
#else
  float addend = ROUNDED(sum - product);
  int error = as_int(ROUNDED(product - ROUNDED(sum - addend)) + ROUNDED((float)z - addend));
  int truncated = as_int(sum) + ((as_int(sum) ^ error) >> 31);
  return as_float(error << 1 != 0 && isfinite(sum) ? truncated | 1 : as_int(sum));
#endif
}
