#pragma types double
#include "math/double/polynomial.h"

// The angle of a point in the first quadrant. Reflection and rotation by pi/4 reduce it to at most pi/8.
double __atan_kernel64(double y, double x) {
  double low = __fmin(y, x);
  double high = __fmax(x, y);
  bool isRotated = low > high * (M_SQRT2 - 1);
  double t = (isRotated ? low - high : low) / (isRotated ? low + high : high);
  double z = t * t;
  double series = POLY11(z, -0.33333333333333187, 0.19999999999951196, -0.1428571427999202, 0.11111110774489086,
    -0.09090897526749027, 0.07692056483486993, -0.06663065118847067, 0.058476271559193854, -0.050382043593537776,
    0.03803837962019177, -0.017880241461814946);
  double angle = __mad(t * z, series, t) + (isRotated ? M_PI_4 : 0.0);
  return y > x ? M_PI_2 - angle : angle;
}

double atan(double x) { return copysign(__atan_kernel64(__fabs(x), 1.0), x); }

double atan2(double y, double x) {
  double opposite = __fabs(y);
  double adjacent = __fabs(x);
  double size = opposite + adjacent;
  if (!(size > 0x1p-1000 && size < INFINITY)) {
    bool areInfinite = opposite == INFINITY && adjacent == INFINITY;
    double scale = __fence(size < 1 ? 0x1p100 : 0.5);
    opposite = areInfinite ? 1.0 : opposite * scale;
    adjacent = areInfinite || size == 0 ? 1.0 : adjacent * scale;
  }
  double angle = __atan_kernel64(opposite, adjacent);
  return copysign(as_long(x) < 0 ? M_PI - angle : angle, y);
}

double atanpi(double x) { return atan(x) / M_PI; }
double atan2pi(double y, double x) { return atan2(y, x) / M_PI; }
