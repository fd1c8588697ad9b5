#pragma types double
#include "math/double/bits.h"
#include "math/double/polynomial.h"

// 2/3 to 14 bits. The series adds the remainder.
#define TWO_THIRDS 0x1.555p-1

// log(x) to about 63 bits, from log(1 + f) = 2s + 2/3 s^3 + ..., where s = f / (2 + f).
// The head of s has 13 bits, so that its first two terms are exact.
double2 __wide_log(double x) {
  double2 parts = __log_parts64(x);
  double k = parts.x;
  double f = parts.y;
  double inverse = 1 / (2 + f);
  double head = LEADING_BITS(f * inverse, 13);
#if HAS_FMA
  double tail = __fma(-head, f, __fma(head, -2.0, f)) * inverse;
#else
  double fHigh = LEADING_BITS(f, 40);
  double tail = (f - 2 * head - head * fHigh - head * (f - fHigh)) * inverse;
#endif
  double s = head + tail;
  double z = s * s;
  double series = POLY8(z, 4.0690104166608084e-05, 0.4000000000000635, 0.28571428569060997, 0.22222222649722684,
    0.18181775475180253, 0.15387097723459056, 0.13249983722373976, 0.13252393241298774);

  double2 linear = __wide_sum(k * LN2_HIGH, 2 * head);
  double2 cubic = __wide_sum(linear.x, head * head * (head * TWO_THIRDS));
  double slope = __mad(__mad(head, s + head, z), TWO_THIRDS, 2.0);
  double low = __mad(s * z, series, __mad(tail, slope, __mad(k, LN2_LOW, linear.y + cubic.y)));
  double2 result = __wide_sum(cubic.x, low);
  return (double2)(__fabs(k) < INFINITY ? result.x : k, result.y);
}
