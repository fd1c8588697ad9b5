#pragma types double

// Adding this rounds to an integer, and leaves that integer in the low bits.
#define ROUNDER 0x1.8p52

// pi/2 is subtracted in parts, each of them exactly for as long as the difference cancels.
double2 __reduce_angle64(double x) {
  double shifted = __mad(x, M_2_PI, ROUNDER);
  double k = shifted - ROUNDER;
#if HAS_FMA
  const double limit = 0x1p36;
  double r = __fma(k, -0x1.921fb54442d18p0, x);
  r = __fma(k, -0x1.1a62633145c06p-54, r);
  r = __fma(k, -0x1.c1cd129024e08p-107, r);
#else
  const double limit = 0x1p20;
  double r = x - k * 0x1.921fb544p0 - k * 0x1.0b4611a6p-34;
  r -= k * 0x1.3198a2ep-69;
  r -= k * 0x1.b839a252049c1p-104;
#endif
  double2 angle = (double2)(r, shifted);
  if (__fabs(x) > limit) angle = __reduce_huge_angle64(x);
  return angle;
}

double sin(double x) { return __sin_of_angle64(__reduce_angle64(x)); }
double cos(double x) { return __cos_of_angle64(__reduce_angle64(x)); }

double sincos(double x, double *cosine) {
  double2 angle = __reduce_angle64(x);
  *cosine = __cos_of_angle64(angle);
  return __sin_of_angle64(angle);
}

double tan(double x) {
  double2 angle = __reduce_angle64(x);
  return __sin_of_angle64(angle) / __cos_of_angle64(angle);
}
