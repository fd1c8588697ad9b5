#pragma types double

// Returns (k, f) such that x = 2^k * (1 + f), with 1 + f between the square roots of 1/2 and of 2.
// Where log(x) is infinite or NaN, so is k, and f stays finite.
double2 __log_parts64(double x) {
  double bias = 0x1p52 + 1023;
  if (!(x >= DBL_MIN && x <= DBL_MAX)) {
    bias = x == 0 ? INFINITY : x < 0 ? NAN : x < DBL_MIN ? bias + 54 : -x;
    x = __fence(x * 0x1p54);
  }
  // The offset carries into the exponent just where the significand reaches the square root of 2.
  ulong bits = as_ulong(x) + (as_ulong(1.0) - as_ulong(M_SQRT1_2));
  double k = as_double(bits >> 52 | as_ulong(0x1p52)) - bias;
  return (double2)(k, as_double((bits & (1ul << 52) - 1) + as_ulong(M_SQRT1_2)) - 1);
}
