// Above 1/2, acos(x) = 2 asin(sqrt((1 - x) / 2)).
#pragma types double
#include "math/double/polynomial.h"

// asin(a) up to 1/2, and acos(a) / 2 above.
double __asin_kernel64(double a) {
  double z = __fmin(a * a, __mad(a, -0.5, 0.5));
  double s = a > 0.5 ? __sqrt(z) : a;
  double series = POLY12(z, 0.16666666666665406, 0.07500000000335098, 0.044642856831061985, 0.030381958996716092,
    0.022371761817160597, 0.017359644149303178, 0.01388585766055021, 0.012165033268302315, 0.00654627076292339,
    0.0194779207482423, -0.01614519192583263, 0.03185821825777588);
  return __mad(s * z, series, s);
}

double asin(double x) {
  double angle = __asin_kernel64(__fabs(x));
  return copysign(__fabs(x) > 0.5 ? __mad(angle, -2.0, M_PI_2) : angle, x);
}

double acos(double x) {
  double angle = copysign(__asin_kernel64(__fabs(x)), x);
  return __fabs(x) > 0.5 ? __mad(angle, 2.0, x < 0 ? M_PI : 0.0) : M_PI_2 - angle;
}

double asinpi(double x) { return asin(x) / M_PI; }
double acospi(double x) { return acos(x) / M_PI; }
