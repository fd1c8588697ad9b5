// An operand is the 128-bit integer `high:low`, where `high` is 0 or -1, so that any two integer types can be mixed.
#pragma types char uchar short ushort int uint long ulong

bool __store_wrapped(ulong low, long high, T *result) {
  T wrapped = (T)low;
  *result = wrapped;
  return (ulong)wrapped != low || high != (wrapped < 0 ? -1 : 0);
}

bool __add_overflow(ulong a, long a_high, ulong b, long b_high, T *result) {
  return __store_wrapped(a + b, a_high + b_high + (a + b < a), result);
}

bool __sub_overflow(ulong a, long a_high, ulong b, long b_high, T *result) {
  return __store_wrapped(a - b, a_high - b_high - (a < b), result);
}

bool __mul_overflow(ulong a, long a_high, ulong b, long b_high, T *result) {
  return __store_wrapped(a * b, (long)(mul_hi(a, b) - (a_high & b) - (b_high & a)), result);
}
