#pragma types char uchar short ushort int uint long ulong

#if T_BITS < 32
T add_sat(T x, T y) { return clamp(x + y, T_MIN, T_MAX); }
T sub_sat(T x, T y) { return clamp(x - y, T_MIN, T_MAX); }

#if T_IS_SIGNED
T mad_sat(T x, T y, T z) { return clamp(x * y + z, T_MIN, T_MAX); }
#else
T mad_sat(T x, T y, T z) { return min((uint)x * y + z, (uint)T_MAX); }
#endif

#elif T_IS_SIGNED
T __get_saturation_limit(T sign) { return sign >> (T_BITS - 1) ^ T_MAX; }

T add_sat(T x, T y) {
  T sum = (U)x + (U)y;
  return ((x ^ sum) & (y ^ sum)) < 0 ? __get_saturation_limit(x) : sum;
}

T sub_sat(T x, T y) {
  T difference = (U)x - (U)y;
  return ((x ^ y) & (x ^ difference)) < 0 ? __get_saturation_limit(x) : difference;
}

T mad_sat(T x, T y, T z) {
  U low = (U)x * (U)y + (U)z;
  T high = mul_hi(x, y) + (z >> (T_BITS - 1)) + (low < (U)z);
  return high == (T)low >> (T_BITS - 1) ? (T)low : __get_saturation_limit(high);
}

#else
T add_sat(T x, T y) { return x + min(y, ~x); }
T sub_sat(T x, T y) { return x - min(x, y); }
T mad_sat(T x, T y, T z) { return mul_hi(x, y) ? T_MAX : add_sat(x * y, z); }
#endif
