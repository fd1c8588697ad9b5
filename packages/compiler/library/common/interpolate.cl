#pragma types float double

T mix(T x, T y, T weight) { return __mad(y - x, weight, x); }
T step(T edge, T x) { return x < edge ? (T)0 : (T)1; }

T smoothstep(T low, T high, T x) {
  T t = clamp((x - low) / (high - low), (T)0, (T)1);
  return t * t * __mad(t, (T)-2, (T)3);
}
