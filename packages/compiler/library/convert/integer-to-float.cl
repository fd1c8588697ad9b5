// Directed rounding. `x` is truncated to the precision of the result, so that the conversion itself is exact.
#pragma types int uint long ulong

U __get_truncation_mask(T x, int precision) { return ((U)1 << max(T_BITS - precision - (int)clz(abs(x)), 0)) - 1; }

float __to_float(T x, bool awayFromZero) {
  U truncationMask = __get_truncation_mask(x, 24);
  uint magnitude = as_uint((float)(abs(x) & ~truncationMask)) + (awayFromZero && (abs(x) & truncationMask));
  return as_float(magnitude | (uint)(x < 0) << 31);
}

float __to_float_rtz(T x) { return __to_float(x, false); }
float __to_float_rtp(T x) { return __to_float(x, x > 0); }
float __to_float_rtn(T x) { return __to_float(x, x < 0); }

#if T_BITS == 64 && HAS_DOUBLE
double __to_double(T x, bool awayFromZero) {
  U truncationMask = __get_truncation_mask(x, 53);
  ulong magnitude = as_ulong((double)(abs(x) & ~truncationMask)) + (awayFromZero && (abs(x) & truncationMask));
  return as_double(magnitude | (ulong)(x < 0) << 63);
}

double __to_double_rtz(T x) { return __to_double(x, false); }
double __to_double_rtp(T x) { return __to_double(x, x > 0); }
double __to_double_rtn(T x) { return __to_double(x, x < 0); }
#endif
