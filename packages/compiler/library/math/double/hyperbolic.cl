#pragma types double

// exp(x) / 2, which overflows slightly later than exp(x).
double __half_exp64(double2 parts) { return __exp_scale64(1 + parts.x, parts.y - 1); }

double sinh(double x) {
  double2 parts = __exp_parts64(__fabs(x));
  double expMinusOne = __expm1_join64(parts);
  double result = 0.5 * (expMinusOne + expMinusOne / (expMinusOne + 1));
  if (__fabs(x) > 700) result = __half_exp64(parts);
  return copysign(result, x);
}

double cosh(double x) {
  double halfExp = __half_exp64(__exp_parts64(__fabs(x)));
  return halfExp + 0.25 / halfExp;
}

double tanh(double x) {
  // Beyond 20 the result rounds to 1.
  double expMinusOne = __expm1_join64(__exp_parts64(2 * __fmin(__fabs(x), 20.0)));
  return copysign(expMinusOne / (expMinusOne + 2), x);
}
