#pragma types double

// Beyond this asinh and acosh are log(x) + ln 2, which needs no square that might overflow.
#define LARGE 0x1p60

double asinh(double x) {
  double a = __fabs(x);
  double excess = a > LARGE ? 0.0 : a * a / (1 + __sqrt(__mad(a, a, 1.0)));
  return copysign(log1p(a + excess) + (a > LARGE ? M_LN2 : 0.0), x);
}

double acosh(double x) {
  double root = x > LARGE ? 0.0 : __sqrt((x - 1) * __fabs(x + 1));
  return log1p(x - 1 + root) + (x > LARGE ? M_LN2 : 0.0);
}

double atanh(double x) {
  double a = __fabs(x);
  return copysign(0.5 * log1p(2 * a / (1 - a)), x);
}
