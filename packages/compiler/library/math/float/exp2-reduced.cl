#include "math/float/common.h"

// 2^r for |r| <= 1/2.
float __exp2f_reduced(float r) {
#if HAS_PRECISE_HARDWARE_MATH
  return __exp2(r);
#else
  return POLY7(r, 1.0f, 0.6931472f, 0.24022646f, 0.055503592f, 0.009618646f, 0.0013391154f, 0.00015294536f);
#endif
}
