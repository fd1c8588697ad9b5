#pragma types int uint long ulong

T atomic_add(volatile T *p, T value) { return __atomic_add(p, value); }
T atomic_sub(volatile T *p, T value) { return __atomic_sub(p, value); }
T atomic_inc(volatile T *p) { return __atomic_add(p, (T)1); }
T atomic_dec(volatile T *p) { return __atomic_sub(p, (T)1); }
T atomic_and(volatile T *p, T value) { return __atomic_and(p, value); }
T atomic_or(volatile T *p, T value) { return __atomic_or(p, value); }
T atomic_xor(volatile T *p, T value) { return __atomic_xor(p, value); }
T atomic_xchg(volatile T *p, T value) { return __atomic_exchange(p, value); }
T atomic_cmpxchg(volatile T *p, T expected, T value) { return __atomic_compareExchange(p, expected, value); }

#if T_IS_SIGNED
T atomic_min(volatile T *p, T value) { return __atomic_smin(p, value); }
T atomic_max(volatile T *p, T value) { return __atomic_smax(p, value); }
#else
T atomic_min(volatile T *p, T value) { return __atomic_umin(p, value); }
T atomic_max(volatile T *p, T value) { return __atomic_umax(p, value); }
#endif
