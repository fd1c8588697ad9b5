// Long division of the significands. Floats estimate each digit of the quotient, and integers keep the exact remainder.
#pragma types float double
#include "math/format.h"

// Small enough that a digit's estimate has an error below 1, even with a GPU's division.
#define DIGIT_BITS (FRACTION_BITS - 4)

// The quotient is rounded to nearest even or else truncated, and its magnitude's low bits are stored.
T __divide_exactly(T x, T y, bool toNearest, uint *lowBits) {
  int exponentX, exponentY;
  I residual = __unpack(x, &exponentX);
  I divisor = __unpack(y, &exponentY);
  int exponentDifference = exponentX - exponentY;
  bool isInvalid = !isfinite(x) || MAGNITUDE(y) - 1 >= INFINITE_BITS;
  bool isUnchanged = exponentDifference < -1 || isinf(y);

  // One binade below y, the quotient may still round to 1.
  divisor = exponentDifference < 0 ? divisor << 1 : divisor;
  int unit = __smin(exponentX, exponentY) - FRACTION_BITS;
  int remaining = isInvalid ? 0 : __smax(exponentDifference, 0);

  T inverse = 1 / (T)divisor;
  U quotient = 0;
  do {
    int bits = __smin(remaining, DIGIT_BITS);
    I digit = __rint((T)residual * inverse * POWER_OF_TWO(bits));
    // Both terms wrap around, but their difference is smaller than the divisor.
    residual = ((U)residual << bits) - (U)digit * (U)divisor;
    quotient = (quotient << bits) + (U)digit;
    remaining -= bits;
  } while (remaining > 0);

  quotient -= residual < 0;
  residual += residual < 0 ? divisor : 0;
  bool roundsUp = toNearest && 2 * residual + (I)(quotient & 1) > divisor;
  residual -= roundsUp ? divisor : 0;

  *lowBits = isInvalid || isUnchanged ? 0 : quotient + roundsUp;
  U result = as_U(ldexp((T)residual, unit)) ^ SIGN_OF(x);
  return as_T(isInvalid ? NAN_BITS : isUnchanged ? as_U(x) : result);
}

T fmod(T x, T y) {
  uint unused;
  return __divide_exactly(x, y, false, &unused);
}

T remainder(T x, T y) {
  uint unused;
  return __divide_exactly(x, y, true, &unused);
}

T remquo(T x, T y, int *quotient) {
  uint lowBits;
  T result = __divide_exactly(x, y, true, &lowBits);
  int magnitude = lowBits & 127;
  *quotient = SIGN_OF(x) == SIGN_OF(y) ? magnitude : -magnitude;
  return result;
}
