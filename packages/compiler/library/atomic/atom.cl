// The names from the extensions of OpenCL 1.0.
#pragma types int uint long ulong

T atom_add(volatile T *p, T value) { return atomic_add(p, value); }
T atom_sub(volatile T *p, T value) { return atomic_sub(p, value); }
T atom_inc(volatile T *p) { return atomic_inc(p); }
T atom_dec(volatile T *p) { return atomic_dec(p); }
T atom_and(volatile T *p, T value) { return atomic_and(p, value); }
T atom_or(volatile T *p, T value) { return atomic_or(p, value); }
T atom_xor(volatile T *p, T value) { return atomic_xor(p, value); }
T atom_min(volatile T *p, T value) { return atomic_min(p, value); }
T atom_max(volatile T *p, T value) { return atomic_max(p, value); }
T atom_xchg(volatile T *p, T value) { return atomic_xchg(p, value); }
T atom_cmpxchg(volatile T *p, T expected, T value) { return atomic_cmpxchg(p, expected, value); }
