// An angle is k * pi/2 + r, where |r| <= pi/4. It is held as r in .x, and k in the low bits of .y.
#pragma types double
#include "math/double/bits.h"
#include "math/double/polynomial.h"

double __sin_kernel64(double r) {
  double z = r * r;
  double series = POLY6(z, -0.1666666666666663, 0.008333333333321973, -0.00019841269829520554, 2.755731360696297e-06,
    -2.50507464285659e-08, 1.5896187883813377e-10);
  // Adding zero keeps the sign of sin(-0).
  return __mad(r, __mad(z, series, 0.0), r);
}

double __cos_kernel64(double r) {
  double z = r * r;
  double series = POLY6(z, 0.041666666666666595, -0.0013888888888873457, 2.480158728911522e-05, -2.7557314256942477e-07,
    2.0875711425983263e-09, -1.1359080821560137e-11);
  return __mad(z, __mad(z, series, -0.5), 1.0);
}

double __sin_of_angle64(double2 angle) {
  ulong k = as_ulong(angle.y);
  double sine = __sin_kernel64(angle.x);
  double cosine = __cos_kernel64(angle.x);
  return FLIP_SIGN((k & 1) == 0 ? sine : cosine, k << 62);
}

double __cos_of_angle64(double2 angle) { return __sin_of_angle64((double2)(angle.x, angle.y + 1)); }
