// The IR's `f64` opcodes, for devices that have only integers and `float`. This directory uses no `double` operator.
#pragma types double
#include "math/format.h"

double __soft_fneg(double x) { return as_double(as_ulong(x) ^ SIGN_BIT); }
double __soft_fabs(double x) { return as_double(MAGNITUDE(x)); }

// An integer with the order of `x`, on which both zeros are equal.
#define ORDINAL(x) (IS_NEGATIVE(x) ? -(long)MAGNITUDE(x) : as_long(x))

bool __soft_feq(double x, double y) {
  return (as_ulong(x) == as_ulong(y) && !IS_NAN(x)) || (MAGNITUDE(x) | MAGNITUDE(y)) == 0;
}
bool __soft_fne(double x, double y) { return !__soft_feq(x, y); }
bool __soft_flt(double x, double y) { return !IS_NAN(x) && !IS_NAN(y) && ORDINAL(x) < ORDINAL(y); }
bool __soft_fle(double x, double y) { return !IS_NAN(x) && !IS_NAN(y) && ORDINAL(x) <= ORDINAL(y); }
double __soft_fmin(double x, double y) { return __soft_flt(y, x) ? y : x; }
double __soft_fmax(double x, double y) { return __soft_flt(x, y) ? y : x; }
