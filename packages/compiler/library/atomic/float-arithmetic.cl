// cl_ext_float_atomics. Lowering turns a relaxed `atomic_fetch_add` into `atomic_add`, and so on.
#pragma types float double

// Replaces `*p` by `expression` of its value `old`. Bits are compared, so that the loop also ends for a NaN.
#define UPDATE(expression)                                                       \
  U actual = __atomic_load((volatile U *)p), expected;                           \
  do {                                                                           \
    expected = actual;                                                           \
    T old = as_T(expected);                                                      \
    actual = __atomic_compareExchange((volatile U *)p, expected, as_U(expression)); \
  } while (actual != expected);                                                  \
  return as_T(actual);

T atomic_add(volatile T *p, T value) { UPDATE(old + value) }
T atomic_sub(volatile T *p, T value) { UPDATE(old - value) }
T atomic_min(volatile T *p, T value) { UPDATE(fmin(old, value)) }
T atomic_max(volatile T *p, T value) { UPDATE(fmax(old, value)) }

T atomic_fetch_add(volatile ATOMIC_T *p, T value) { UPDATE(old + value) }
T atomic_fetch_sub(volatile ATOMIC_T *p, T value) { UPDATE(old - value) }
T atomic_fetch_min(volatile ATOMIC_T *p, T value) { UPDATE(fmin(old, value)) }
T atomic_fetch_max(volatile ATOMIC_T *p, T value) { UPDATE(fmax(old, value)) }
