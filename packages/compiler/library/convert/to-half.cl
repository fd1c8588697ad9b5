// Directed rounding: round to nearest, then correct by 1 ULP if that was the wrong direction.
#pragma types float double
#include "math/format.h"

half __to_half(T x, bool awayFromZero) {
  half nearest = x;
  // Compared as integers, because a device may flush a subnormal `x`.
  U rounded = MAGNITUDE((T)nearest);
  int step = awayFromZero ? rounded < MAGNITUDE(x) : -(rounded > MAGNITUDE(x));
  return as_half((ushort)(as_ushort(nearest) + (isnan(x) ? 0 : step)));
}

half __to_half_rtz(T x) { return __to_half(x, false); }
half __to_half_rtp(T x) { return __to_half(x, !signbit(x)); }
half __to_half_rtn(T x) { return __to_half(x, signbit(x)); }
