#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

#if HAS_HARDWARE_MATH && defined(__FAST_RELAXED_MATH__)

float log2(float x) { return native_log2(x); }
float log10(float x) { return native_log10(x); }

#else

float log2(float x) {
  float field;
  float f = __logf_reduce(x, &field);
  float tail = POLY8(f, -0.7213474f, 0.480909f, -0.36070052f, 0.28795245f, -0.2390161f, 0.21549204f, -0.20678166f,
                     0.1258057f);
  float result = __mad(field, 0x1p-23f, ROUNDED(__mad(f, M_LOG2E_F, ROUNDED(f * f * tail))));
  return LOG_RESULT(field, result);
}

float log10(float x) {
  float field;
  float f = __logf_reduce(x, &field);
  // The slope at 1 is split into 7/16 and a remainder. Both parts of log10(2) are positive, so an infinite field stays
  // infinite.
  float tail = POLY10(f, -0.003205518f, -0.21714719f, 0.14476474f, -0.10858086f, 0.08687145f, -0.072126776f,
                      0.061508294f, -0.057472054f, 0.05655485f, -0.033837054f);
  float small = ROUNDED(__mad(field, 4.605039e-6f * 0x1p-23f, f * tail));
  float result = __mad(field, 0x1.344p-2f * 0x1p-23f, ROUNDED(__mad(f, 0.4375f, small)));
  return LOG_RESULT(field, result);
}

#endif
