// Adding this rounds to an integer, which is left in the low bits with the exponent's bias on top.
#define SHIFTER (0x1.8p52 + 1023)
// 2^k, given k + SHIFTER.
#define POWER_OF_TWO(shifted) as_double(as_ulong(shifted) << 52)

// The first `count` significant bits of x. Products of short values are exact, fused or not.
#define LEADING_BITS(x, count) as_double(as_ulong(x) & ~0ul << (53 - count))
// x, negated if the top bit of `bits` is set.
#define FLIP_SIGN(x, bits) as_double(as_ulong(x) ^ ((bits) & 1ul << 63))

// ln 2 in two parts. The first has 32 bits, so that its product with an exponent is exact.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
