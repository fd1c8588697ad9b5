// Lowering drops the orders and the scope of an `_explicit` call, and calls these.
#pragma types int uint long ulong float double

void atomic_init(volatile ATOMIC_T *p, T value) { *(volatile T *)p = value; }
T atomic_load(volatile ATOMIC_T *p) { return as_T(__atomic_load((volatile U *)p)); }
T atomic_exchange(volatile ATOMIC_T *p, T value) { return as_T(__atomic_exchange((volatile U *)p, as_U(value))); }
void atomic_store(volatile ATOMIC_T *p, T value) { __atomic_exchange((volatile U *)p, as_U(value)); }

bool __compare_exchange(volatile ATOMIC_T *p, T *expected, T value) {
  U expectedBits = *(U *)expected;
  U actualBits = __atomic_compareExchange((volatile U *)p, expectedBits, as_U(value));
  if (actualBits != expectedBits) *(U *)expected = actualBits;
  return actualBits == expectedBits;
}

bool atomic_compare_exchange_strong(volatile ATOMIC_T *p, T *expected, T value) {
  return __compare_exchange(p, expected, value);
}
bool atomic_compare_exchange_weak(volatile ATOMIC_T *p, T *expected, T value) {
  return __compare_exchange(p, expected, value);
}

#if !T_IS_FLOAT
T atomic_fetch_add(volatile ATOMIC_T *p, T value) { return atomic_add((volatile T *)p, value); }
T atomic_fetch_sub(volatile ATOMIC_T *p, T value) { return atomic_sub((volatile T *)p, value); }
T atomic_fetch_and(volatile ATOMIC_T *p, T value) { return atomic_and((volatile T *)p, value); }
T atomic_fetch_or(volatile ATOMIC_T *p, T value) { return atomic_or((volatile T *)p, value); }
T atomic_fetch_xor(volatile ATOMIC_T *p, T value) { return atomic_xor((volatile T *)p, value); }
T atomic_fetch_min(volatile ATOMIC_T *p, T value) { return atomic_min((volatile T *)p, value); }
T atomic_fetch_max(volatile ATOMIC_T *p, T value) { return atomic_max((volatile T *)p, value); }
#endif
