// cbrt(2^k * (1 + f)) = 2^q * cbrt(2^j * (1 + f)), where k = 3q + j and j is -1, 0 or 1.
#pragma types double
#include "math/double/bits.h"
#include "math/double/polynomial.h"

double cbrt(double x) {
  double2 parts = __log_parts64(__fabs(x));
  double k = parts.x;
  double f = parts.y;
  double shifted = __mad(k, 1.0 / 3, SHIFTER);
  double j = __mad(shifted - SHIFTER, -3.0, k);
  double rootOfPower = POLY3(j, 1.0, 0.23311026195538673, 0.02681078793948645);
  double rootOfRest = POLY5(f, 1.000006, 0.3332331, -0.1116697, 0.06551274, -0.03661856);

  // A 17-bit estimate has an exact cube. The binomial series of cbrt(1 + excess) corrects it.
  double estimate = LEADING_BITS(rootOfPower * rootOfRest, 17);
  double cube = estimate * estimate * estimate;
  double excess = __mad(1 + f, POWER_OF_TWO(j + SHIFTER), -cube) / cube;
  double root = __mad(estimate * excess, POLY3(excess, 1.0 / 3, -1.0 / 9, 5.0 / 81), estimate);
  return __fabs(k) < INFINITY ? copysign(root * POWER_OF_TWO(shifted), x) : x;
}
