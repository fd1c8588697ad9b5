#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

// Gamma(a) / 2^k for a from 1 to 50, as a^(a - 1/2) e^-a times a polynomial in 1 / a.
float __tgammaf_stirling(float a, int *k) {
  float y = ROUNDED(a - 0.5f);
  float3 growth = __powf_parts(a, y, ROUNDED(y - HEAD(y)));
  float shifted;
  float decay = __exp2f_reduced(__expf_reduce(-a, &shifted) * M_LOG2E_F);
  *k = INTEGER_IN(growth.y) + INTEGER_IN(shifted);
  float t = 1 / a;
  float series = POLY7(t, 2.5066283f, 0.2088832f, 0.008751659f, -0.0070209694f, 0.00021271304f, 0.0012456886f,
                       -0.0004187735f);
  return growth.x * decay * series;
}

float tgamma(float x) {
  int bits = as_int(x);
  // Beyond 50 every result overflows or underflows.
  float a = __fmin(__fabs(x), 50.0f);
  bool isInteger = __ftrunc(x) == x;
  float result;
  if (MAGNITUDE(x) < as_int(1.0f)) {
    // The polynomial is 1 / Gamma(2 + x). The scaling keeps subnormals out of the division.
    float inverse = POLY10(x, 1.0f, -0.42278448f, -0.23309276f, 0.19109331f, -0.024562215f, -0.01765461f, 0.008053379f,
                           -0.0007883843f, -0.0003983804f, 0.00013415245f);
    float mantissa = __refined_quotient(1.0f, ROUNDED(ROUNDED(a * 0x1p32f) * ROUNDED(1 + x) * inverse));
    result = FLIP(a == 0 ? INFINITE_BITS : as_int(__expf_scale(mantissa, 32)), SIGN_OF(x));
  } else {
    int k;
    float mantissa = __tgammaf_stirling(a, &k);
    int sign = 0;
    if (bits < 0) {
      float sine = sinpi(x);
      mantissa = __refined_quotient(M_PI_F, ROUNDED(a * __fabs(sine) * mantissa));
      k = -k;
      sign = SIGN_OF(sine);
    }
    result = FLIP(__expf_scale(mantissa, k), sign);
    // Rounding makes the small factorials exact.
    result = isInteger & a <= 10 ? __rint(result) : result;
    result = as_float(IS_NAN(x) | bits < 0 & (isInteger | !IS_FINITE(x)) ? INT_MAX : as_int(result));
  }
  return result;
}
