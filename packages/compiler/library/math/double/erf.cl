#pragma types double
#include "math/double/polynomial.h"

// erfc(a) * exp(a^2) * (1 + 2a) stays near 1 for every a >= 0, and is smooth in a / (a + 4).
double __erfc_kernel64(double magnitude) {
  // Beyond 28 the result rounds to zero.
  double a = __fmin(magnitude, 28.0);
  double u = a / (a + 4);
  double t = u - 0.4375;
  double upper = POLY11(t, -1.1801312039629541, 0.6137505449781672, 0.18428535904594942, -0.35003246067592875,
    0.041474534479167054, 0.15614402644263545, -0.058504498090616634, -0.06675256788586263, 0.04002774139789068,
    0.0224941362149217, -0.018093325686323963);
  double series = POLY11(t, 0.5726337445463757, -1.945937657498208, 4.249197643551562, -7.221931959449369,
    9.997348390766545, -11.323179867157354, 10.258312722411311, -6.960147151349503, 2.8553764755269757,
    0.1905878492208693, upper);
  return __exp_join64(__wide_exp_parts(__wide_product(-a, a))) * (__mad(u, series, 1.0) / __mad(a, 2.0, 1.0));
}

double erfc(double x) {
  double tail = __erfc_kernel64(__fabs(x));
  return x < 0 ? 2 - tail : tail;
}

double erf(double x) {
  // Beyond 6 the result rounds to 1.
  if (__fabs(x) > 1) return copysign(1 - __erfc_kernel64(__fmin(__fabs(x), 6.0)), x);
  double z = x * x;
  return x * POLY12(z, 1.1283791670955126, -0.3761263890318347, 0.11283791670943219, -0.026866170643026585,
    0.005223977605729143, -0.0008548325919658072, 0.00012055293465461059, -1.4924712514922588e-05,
    1.6447154942306456e-06, -1.6206608977951282e-07, 1.3712631711851313e-08, -7.783077818975593e-10);
}
