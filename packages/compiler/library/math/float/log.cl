#pragma types float
#include "math/float/common.h"
#include "math/float/long-polynomials.h"

#if HAS_HARDWARE_MATH && defined(__FAST_RELAXED_MATH__)

float log(float x) { return native_log(x); }

#else

float log(float x) {
  float field;
  float f = __logf_reduce(x, &field);
  float tail = POLY8(f, -0.4999999f, 0.33333948f, -0.25001785f, 0.19962154f, -0.16570021f, 0.14916797f, -0.14309989f,
                     0.08740602f);
  float result = __mad(field, M_LN2_F * 0x1p-23f, ROUNDED(__mad(f * f, tail, f)));
  return LOG_RESULT(field, result);
}

#endif
