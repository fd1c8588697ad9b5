#pragma types float
#include "math/float/common.h"

// For a from 2^-90 to 2^90: a^(-1/3) to 15 bits, then one Newton step on the root itself.
float __cbrtf_in_range(float a) {
#if HAS_HARDWARE_MATH
  float inverse = __exp2(__log2(a) * (-1.0f / 3));
#else
  // A float's bits approximate its logarithm. The series of (1 - error)^(-1/3) refines that estimate.
  float estimate = as_float((int)__mad((float)as_int(a), -1.0f / 3, (float)0x54a22000));
  float error = __mad(-a * estimate, estimate * estimate, 1.0f);
  float inverse = estimate * POLY4(error, 1.0f, 1.0f / 3, 2.0f / 9, 14.0f / 81);
#endif
  float square = inverse * inverse;
  float root = ROUNDED(a * square);
  return __mad(ROUNDED(__mad(-root, ROUNDED(root * root), a)), square * (1.0f / 3), root);
}

float cbrt(float x) {
  int bits = MAGNITUDE(x);
  int result = as_int(__cbrtf_in_range(as_float(bits)));
  if ((uint)(bits - as_int(0x1p-90f)) > as_uint(0x1p90f) - as_uint(0x1p-90f)) {
    int shift = bits < as_int(1.0f) ? 30 << 23 : -(30 << 23);
    result = as_int(__cbrtf_in_range(as_float(__logf_normalize(x) + 3 * shift))) - shift;
    result = bits == 0 | bits >= INFINITE_BITS ? bits : result;
  }
  return as_float(result | SIGN_OF(x));
}
