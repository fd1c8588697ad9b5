// log(1 + f) = 2 atanh(s), where s = f / (2 + f).
#pragma types double
#include "math/double/bits.h"
#include "math/double/polynomial.h"

// log(1 + f) + extra. As 2s = f - sf, the exact f is the leading term, and the division's error affects only a small
// term.
double __log_kernel64(double f, double extra) {
  double s = f / (2 + f);
  double z = s * s;
  double series = POLY7(z, 0.6666666666666736, 0.39999999999405395, 0.2857142874409566, 0.2222219842153967,
    0.1818357134770381, 0.1531388715890293, 0.14797459614751904);
  return f + __mad(s, __mad(z, series, -f), extra);
}

double log(double x) {
  double2 parts = __log_parts64(x);
  return __mad(parts.x, M_LN2, __log_kernel64(parts.y, 0.0));
}

double log2(double x) {
  double2 parts = __log_parts64(x);
  return __mad(__log_kernel64(parts.y, 0.0), M_LOG2E, parts.x);
}

// log10(2) is in two parts, so that powers of ten give integers.
double log10(double x) {
  double2 parts = __log_parts64(x);
  double low = __mad(__log_kernel64(parts.y, 0.0), M_LOG10E, parts.x * 0x1.f79fef311f12bp-34);
  return __mad(parts.x, 0x1.34413508p-2, low);
}

double log1p(double x) {
  double sum = 1 + x;
  double2 parts = __log_parts64(sum);
  double k = parts.x;
  double roundingError = __fabs(k) < 64 ? (x - (sum - 1)) / sum : 0.0;
  return copysign(__mad(k, LN2_HIGH, __log_kernel64(parts.y, __mad(k, LN2_LOW, roundingError))), x);
}
