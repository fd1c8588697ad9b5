// Small arguments are reduced by recurrence to 1 + f, where |f| <= 1/2. Large ones use Stirling's series, reflected if
// negative.
#pragma types double
#include "math/double/polynomial.h"

// With the recurrence up to this bound, every representable factorial is exact.
#define LARGE 24
#define LOG_SQRT_2PI 0.9189385332046728

// Returns the recurrence's product, and 1 / gamma(1 + f) - 1. The product divides if x < 1/2, and multiplies otherwise.
double2 __gamma_steps64(double x) {
  double product = 1;
  while (x > 1.5) product *= --x;
  while (x < -0.5) product *= x++;
  product *= x < 0.5 ? x : 1.0;
  double f = x < 0.5 ? x : x - 1;
  double upper = POLY8(f, -0.00021524165701364962, 0.0001280502706421816, -2.013498333725445e-05,
    -1.2504331085567782e-06, 1.1335782846380748e-06, -2.058040806505524e-07, 4.860930262561956e-09,
    5.234613866128512e-09);
  double series = POLY9(f, 0.5772156649015329, -0.6558780715202539, -0.042002635034096174, 0.16653861138229367,
    -0.04219773455549248, -0.009621971527953736, 0.00721894324537094, -0.0011651675905701838, upper);
  return (double2)(product, f * series);
}

// log(gamma(a)) - ((a - 1/2) log(a) - a + log(sqrt(2 pi)))
double __stirling_series64(double a) {
  double inverse = 1 / a;
  double z = inverse * inverse;
  return inverse * POLY5(z, 1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188);
}

double tgamma(double x) {
  if (x < 0 && x == __floor(x)) return NAN;
  if (__fabs(x) < LARGE) {
    double2 steps = __gamma_steps64(x);
    return x < 0.5 ? 1 / (steps.x * (steps.y + 1)) : steps.x / (steps.y + 1);
  }
  // Beyond 200 the result is infinite or zero.
  double a = __fmin(__fabs(x), 200.0);
  double2 power = __wide_times(__wide_log(a), a - 0.5);
  double2 leading = __wide_sum(power.x, -a);
  double2 logarithm = __wide_sum(leading.x, leading.y + power.y + __stirling_series64(a));
  double2 parts = __wide_exp_parts(x < 0 ? -logarithm : logarithm);
  double factor = 2.5066282746310007; // sqrt(2 pi)
  if (x < 0) factor = 0.5 * factor / (a * sinpi(x));
  return __exp_scale64(__mad(parts.x, factor, factor), parts.y);
}

double lgamma(double x) {
  double a = __fabs(x);
  if (a < LARGE) {
    double2 steps = __gamma_steps64(x);
    double logarithm = log(__fabs(steps.x));
    return (x < 0.5 ? -logarithm : logarithm) - log1p(steps.y) + 0.0;
  }
  double result = __mad(a - 0.5, log(a) - 1, LOG_SQRT_2PI - 0.5 + __stirling_series64(a));
  if (x < 0) result = x == __floor(x) ? INFINITY : log(M_PI / __fabs(a * sinpi(a))) - result;
  return result;
}

double lgamma_r(double x, int *sign) {
  double floored = __floor(x);
  bool isNegative = x < 0 && __floor(floored * 0.5) != floored * 0.5;
  *sign = x <= 0 && x == floored ? 0 : isNegative ? -1 : 1;
  return lgamma(x);
}
