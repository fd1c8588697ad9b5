// A kernel's `x / y` without HAS_IEEE_FLOATS.

#if ROUNDS_IN_SOFTWARE

float __divide(float x, float y) { return __correctly_rounded_divide(x, y); }

#else

// A GPU multiplies by 1 / y, which it flushes when y is beyond 2^126. Scaling both operands by 1/4 avoids that.
float __divide(float x, float y) {
  bool isHuge = (as_int(y) & INT_MAX) > as_int(0x1p126f);
  return (isHuge ? x * 0.25f : x) / (isHuge ? y * 0.25f : y);
}

#endif
