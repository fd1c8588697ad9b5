// Directed rounding: round to nearest, then correct by 1 ULP if that was the wrong direction.
#pragma types double

float __to_float(T x, bool awayFromZero) {
  float nearest = x;
  int step = awayFromZero ? fabs((T)nearest) < fabs(x) : -(fabs((T)nearest) > fabs(x));
  return as_float(as_int(nearest) + step);
}

float __to_float_rtz(T x) { return __to_float(x, false); }
float __to_float_rtp(T x) { return __to_float(x, x > 0); }
float __to_float_rtn(T x) { return __to_float(x, x < 0); }
