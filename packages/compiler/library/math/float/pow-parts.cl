// |x|^y = 2^(y log2 |x|). The exponent reaches 150, so it is carried as a head and a tail. Without FUSED
// the head has 12 bits, so that its products are exact.
#include "math/float/common.h"

// log2 |x| as (head, tail), accurate to 28 bits. It is k + 2 atanh(s) / ln 2, where s = f / (2 + f).
float2 __powf_log2(float x) {
  int bits = as_int(x);
  if (!IS_POSITIVE_NORMAL(x)) bits = __logf_normalize(x);
  float field;
  float f = __logf_split(bits, &field);
  float k = field * 0x1p-23f;

  float inverse = ROUNDED(1 / (f + 2));
#ifdef FUSED
  float s = f * inverse;
  float sTail = FUSED(-s, f, FUSED(s, -2.0f, f)) * inverse;
  float z = s * s;
  float head = FUSED(s, 2 * M_LOG2E_F, k);
  float tail = __mad(sTail, POLY2(z, 2 * M_LOG2E_F, 2 * M_LOG2E_F), FUSED(s, 2 * M_LOG2E_F, ROUNDED(k - head)));
  // The constant term is the rounding error of 2 / ln 2.
  return (float2)(head, __mad(s, POLY4(z, 0x1.4ae0cp-25f, 0.96179825f, 0.5767565f, 0.43090314f), tail));
#else
  float sHead = HEAD(f * inverse);
  float residue = ROUNDED(__mad(sHead, -2.0f, f));
  residue = ROUNDED(__mad(-sHead, ROUNDED(f - HEAD(f)), ROUNDED(__mad(-sHead, HEAD(f), residue))));
  float sTail = ROUNDED(residue * inverse);
  float s = ROUNDED(sHead + sTail);
  float z = s * s;

  // The first term is exact, with the leading 12 bits of 2 / ln 2.
  float large = ROUNDED(sHead * 0x1.716p1f);
  float small = ROUNDED(__mad(sHead, -0x1.7135a8p-12f, sTail * (2 * M_LOG2E_F)));
  small = ROUNDED(__mad(s * z, POLY3(z, 0.96179825f, 0.5767565f, 0.43090314f), small));
  float head = HEAD(k + large + small);
  return (float2)(head, ROUNDED(ROUNDED(ROUNDED(k - head) + large) + small));
#endif
}

// Returns (power, shifted, exponent): the result is power * 2^k, for the k in `shifted`, and roughly 2^exponent.
// `yTail` is the exact exponent minus HEAD(y).
float3 __powf_parts(float x, float y, float yTail) {
  float2 logarithm = __powf_log2(x);
  float exponent = y * (logarithm.x + logarithm.y);
  float shifted = ROUNDED(exponent + SHIFTER);
  float large = ROUNDED(__mad(HEAD(y), logarithm.x, ROUNDED(SHIFTER - shifted)));
  float r = large + ROUNDED(__mad(yTail, logarithm.x, y * logarithm.y));
  return (float3)(__exp2f_reduced(r), shifted, exponent);
}
