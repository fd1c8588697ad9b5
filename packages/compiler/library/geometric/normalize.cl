#pragma types float float2 float3 float4 double double2 double3 double4
#include "geometric/squares.h"

#if T_WIDTH == 1

T normalize(T p) { return isnan(p) ? p : sign(p); }

#else

T normalize(T p) {
  S sum = dot(p, p);
  T result = p * rsqrt(sum);
  if (IS_UNSAFE(sum)) {
    // Infinite elements count as equal, and finite ones then count as zero.
    T finite = any(isinf(p)) ? copysign(select((T)0, (T)T_MAX, isinf(p)), p) : p;
    bool isTiny = IS_TINY(sum);
    T scaled = FENCED(finite * (isTiny ? SCALE_UP : SCALE_DOWN));
    S scaledSum = dot(scaled, scaled);
    // Scaling down would underflow small elements, so most of that scale is applied to `factor` instead.
    S factor = __fence(rsqrt(scaledSum) * (isTiny ? 1 : 16 * SCALE_DOWN));
    result = (isTiny ? scaled : FENCED(finite * 0.0625f)) * factor;
    result = any(isnan(p)) ? (T)NAN : AS_BITS(scaledSum) == 0 ? p : result;
  }
  return result;
}

#endif
