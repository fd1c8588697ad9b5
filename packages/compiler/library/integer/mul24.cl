// The result is implementation-defined when an operand needs more than 24 bits.
#pragma types int uint

T mul24(T x, T y) { return x * y; }
T mad24(T x, T y, T z) { return x * y + z; }
