#pragma types uint ulong

T __parity(T x) { return popcount(x) & 1; }
T __find_first_set(T x) { return x == 0 ? 0 : ctz(x) + 1; }
T __count_redundant_sign_bits(T x) { return clz(x ^ as_T(as_I(x) >> (T_BITS - 1))) - 1; }
