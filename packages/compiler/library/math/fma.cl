#pragma types float double

#if HAS_FMA

T fma(T x, T y, T z) { return __fma(x, y, z); }

#elif ALLOWS_UNSAFE_MATH

T fma(T x, T y, T z) { return __mad(x, y, z); }

#elif HAS_SOFTWARE_FLOATS

// The backend chooses between the routines of soft-float/fma-float.cl.
T fma(T x, T y, T z) { return __fma(x, y, z); }

#elif T_BITS == 32 && HAS_IEEE_FLOATS && HAS_DOUBLE

// The product is exact in a double. Rounding the sum to odd avoids double rounding in the final conversion.
T fma(T x, T y, T z) {
  double product = (double)x * y;
  double sum = product + z;
  double addend = sum - product;
  double error = (product - (sum - addend)) + (z - addend);
  long truncated = as_long(sum) + ((as_long(sum) ^ as_long(error)) >> 63);
  return __fabs(error) > 0 ? as_double(truncated | 1) : sum;
}

#else

T fma(T x, T y, T z) { return __fma_in_integers(x, y, z); }

#endif
