#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

float erf(float x) {
  // For a >= 4 the result rounds to 1.
  float a = __fmin(__fabs(x), 4.0f);
  float z = a * a;
  float slope = POLY7(z, 1.1283791f, -0.37612194f, 0.11278517f, -0.02663674f, 0.0047684996f, -0.000427008f,
                      -4.6356014e-5f);

  // Above 1, a polynomial gives log2(1 - erf).
  float u = ROUNDED(a - 1);
  float exponent = POLY7(u, -2.6684167f, -3.8072214f, -1.2164007f, -0.05970898f, 0.01397875f, -0.0024159898f,
                         0.00021088209f);
  float largeResult = 1 - native_exp2(exponent);
  return SELECT_SPECIAL(IS_NAN(x), x, FLIP(a > 1 ? largeResult : a * slope, SIGN_OF(x)));
}

// exp(-a^2) times a polynomial in a / (a + 2).
float erfc(float x) {
  // Above this bound the result rounds to 0.
  float a = __fmin(__fabs(x), 10.25f);
  float inverse = ROUNDED(1 / (a + 2));
  float u = a * inverse;
  float factor = POLY10(u, 1.0f, -1.2567555f, 0.4863692f, 0.21327825f, -0.10968063f, -0.05400364f, -0.08812757f,
                        0.1173853f, -0.014772641f, -0.01162566f);

  // The square is taken in two parts, of which the first is exact.
  float head = HEAD(a);
  float shifted;
  float r = __expf_reduce(ROUNDED(-head * head), &shifted);
  float exponent = __mad(ROUNDED(head - a), head + a, r) * M_LOG2E_F;
  float power = __exp2f_reduced(exponent) * (factor * (inverse + inverse));
  float result = SCALE_BY(power, shifted);
  if (as_int(a) > as_int(9.0f)) result = IS_NAN(x) ? x : __expf_scale(power, INTEGER_IN(shifted));
  return SELECT_SPECIAL(IS_NAN(x), x, as_int(x) < 0 ? 2 - result : result);
}
