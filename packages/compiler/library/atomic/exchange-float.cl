#pragma types float

T atomic_xchg(volatile T *p, T value) { return as_T(__atomic_exchange((volatile U *)p, as_U(value))); }
T atom_xchg(volatile T *p, T value) { return atomic_xchg(p, value); }
