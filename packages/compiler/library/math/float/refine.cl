// Division and square root of normal numbers. One Newton step brings a GPU's approximations within 1.5 ULP.

#if HAS_EXACT_DIVISION

float __refined_quotient(float x, float y) { return x / y; }
float __refined_root(float x) { return __sqrt(x); }

#else

float __refined_quotient(float x, float y) {
  float inverse = __fence(1 / y);
  float estimate = __fence(x * inverse);
  return __fence(__mad(__fence(__mad(-estimate, y, x)), inverse, estimate));
}

float __refined_root(float x) {
  // With IEEE arithmetic the callers rely on a NaN for a negative x.
  float inverse = __rsqrt(HAS_IEEE_FLOATS && x < 0 ? x : __fmax(x, FLT_MIN));
  float estimate = __fence(x * inverse);
  return __fence(__mad(__fence(__mad(-estimate, estimate, x)), 0.5f * inverse, estimate));
}

#endif
