// Macros for the single-precision functions. Each is correct whether or not `__mad` is fused.

#define SIGN_BIT INT_MIN
#define INFINITE_BITS 0x7f800000
#define MAGNITUDE(x) (as_int(x) & INT_MAX)
#define IS_NAN(x) (MAGNITUDE(x) > INFINITE_BITS)
#define IS_FINITE(x) (MAGNITUDE(x) < INFINITE_BITS)
#define SIGN_OF(x) (as_int(x) & SIGN_BIT)
#define FLIP(x, sign) as_float(as_int(x) ^ (sign))

// One addition and one signed comparison: false for zeros, subnormals, negatives, infinities and NaN.
#define IS_POSITIVE_NORMAL(x) (as_int(as_uint(x) + INFINITE_BITS) < -0x1000000)

// The leading 12 bits. The product of two such numbers is exact.
#define HEAD(x) as_float(as_int(x) & -0x1000)

// Adding this rounds a number below 2^22 to an integer, and leaves that integer in the low bits.
#define SHIFTER 0x1.8p23f
#define INTEGER_IN(shifted) (as_int(shifted) - as_int(SHIFTER))
#define SCALE_BY(x, shifted) as_float(as_uint(x) + (as_uint(shifted) << 23))

// ROUNDED(x) keeps the driver from reassociating `x` with later operations.
// SELECT_SPECIAL returns `special` if `condition` holds. With IEEE arithmetic, `value` already equals it.
#if HAS_IEEE_FLOATS
#define ROUNDED(x) (x)
#define SELECT_SPECIAL(condition, special, value) (value)
#else
#define ROUNDED(x) __fence(x)
#define SELECT_SPECIAL(condition, special, value) as_float((condition) ? as_int(special) : as_int(value))
#endif

// FUSED(x, y, z) is x * y + z with one rounding. It is defined only where that is one instruction.
#if HAS_FMA
#define FUSED(x, y, z) __fma(x, y, z)
#elif HAS_PRECISE_HARDWARE_MATH
#define FUSED(x, y, z) ROUNDED(__mad(x, y, z))
#endif

// The largest argument of `__trigf_reduce_small`.
#ifdef FUSED
#define SMALL_ANGLE_LIMIT 0x1p16f
#else
#define SMALL_ANGLE_LIMIT 0x1.8p13f
#endif

// A logarithm, or the `field` of `__logf_reduce` if that is not finite.
#if HAS_PRECISE_HARDWARE_MATH
#define LOG_RESULT(field, value) (value)
#else
#define LOG_RESULT(field, value) SELECT_SPECIAL(!IS_FINITE(field), field, value)
#endif

// Polynomials, constant term first. All coefficients are weighted minimax fits, rounded to float one at a time.
#define POLY2(x, a, b) __mad(x, b, a)
#define POLY3(x, a, b, c) __mad(x, __mad(x, c, b), a)
#define POLY4(x, a, b, c, d) __mad(x, POLY3(x, b, c, d), a)
#define POLY5(x, a, b, c, d, e) __mad(x, POLY4(x, b, c, d, e), a)
#define POLY6(x, a, b, c, d, e, f) __mad(x, POLY5(x, b, c, d, e, f), a)
#define POLY7(x, a, b, c, d, e, f, g) __mad(x, POLY6(x, b, c, d, e, f, g), a)
