#pragma types float double

#if HAS_HARDWARE_MATH && T_BITS == 32
T rsqrt(T x) { return __rsqrt(x); }
#else
T rsqrt(T x) { return 1 / __sqrt(x); }
#endif

#if ROUNDS_IN_SOFTWARE

T sqrt(T x) { return __correctly_rounded_sqrt(x); }

#elif HAS_IEEE_FLOATS || defined(__FAST_RELAXED_MATH__)

T sqrt(T x) { return __sqrt(x); }

#else

// A GPU may compute sqrt as 1 / rsqrt(x), which can exceed the bound of 3 ULP. One Newton step meets it.
T sqrt(T x) {
  T inverse = __rsqrt(x);
  T root = __fence(x * inverse);
  uint result = as_uint(__mad(root, __mad(root, -0.5f * inverse, 0.5f), root));
  int bits = as_int(x);
  if ((uint)bits - as_uint(FLT_MIN) > as_uint(FLT_MAX) - as_uint(FLT_MIN)) {
    // Subnormals count as zeros. Sign extension turns any other negative number into a NaN.
    result = bits & 0x7f800000 ? bits | bits >> 31 : bits & INT_MIN;
  }
  return as_float(result);
}

#endif
