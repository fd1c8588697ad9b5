// The layout of the float type T, for files with `#pragma types`.

#if T_BITS == 16
#define FRACTION_BITS 10
#define BIAS 15
#elif T_BITS == 32
#define FRACTION_BITS 23
#define BIAS 127
#else
#define FRACTION_BITS 52
#define BIAS 1023
#endif

#define SIGN_BIT ((U)1 << (T_BITS - 1))
#define IMPLICIT_BIT ((U)1 << FRACTION_BITS)
#define INFINITE_BITS (SIGN_BIT - IMPLICIT_BIT)
#define NAN_BITS (INFINITE_BITS | IMPLICIT_BIT >> 1)

#define SIGN_OF(x) (as_U(x) & SIGN_BIT)
#define MAGNITUDE(x) (as_U(x) & ~SIGN_BIT)
#define BIASED_EXPONENT(x) ((int)(MAGNITUDE(x) >> FRACTION_BITS))
#define HIGH_WORD(bits) ((uint)((bits) >> (T_BITS - 32)))
#define IS_NEGATIVE(x) ((int)HIGH_WORD(as_U(x)) < 0)
#define IS_NAN(x) ((HIGH_WORD(MAGNITUDE(x)) | (T_BITS > 32 && (uint)as_U(x) != 0)) > HIGH_WORD(INFINITE_BITS))
// Whether `__unpack` gave `exponent` for a zero, an infinity or a NaN.
#define IS_SPECIAL_EXPONENT(exponent) ((uint)((exponent) + BIAS + FRACTION_BITS - 1) >= 2 * BIAS + FRACTION_BITS)
#define IS_FINITE_NONZERO(x) (MAGNITUDE(x) - 1 < INFINITE_BITS - 1)
#define POWER_OF_TWO(exponent) as_T((U)((exponent) + BIAS) << FRACTION_BITS)
