#pragma types float float2 float3 float4 double double2 double3 double4
#include "geometric/squares.h"

#if T_WIDTH == 1

S length(T p) { return __fabs(p); }

#else

S length(T p) {
  S sum = dot(p, p);
  S unit = 1;
  if (IS_UNSAFE(sum)) {
    T scaled = FENCED(p * (IS_TINY(sum) ? SCALE_UP : SCALE_DOWN));
    unit = IS_TINY(sum) ? SCALE_DOWN : SCALE_UP;
    sum = dot(scaled, scaled);
  }
  return sqrt(sum) * unit;
}

#endif

S distance(T p, T q) { return length(p - q); }
