// A sum of squares is safe from MINIMUM_SUM to T_MAX. Outside that range it is recomputed from a scaled vector.

#if T_BITS == 32
#define AS_BITS as_uint
#define MINIMUM_SUM 0x1p-100f
#define SCALE_UP 0x1p100f
#define SCALE_DOWN 0x1p-100f
#else
#define AS_BITS as_ulong
#define MINIMUM_SUM 0x1p-960
#define SCALE_UP 0x1p600
#define SCALE_DOWN 0x1p-600
#endif

#define IS_TINY(sum) (AS_BITS(sum) < AS_BITS(MINIMUM_SUM))
#define FENCED(vector) as_T(as_U(vector) ^ AS_BITS(__fence((S)0)))

#ifdef __FAST_RELAXED_MATH__
#define IS_UNSAFE(sum) false
#else
#define IS_UNSAFE(sum) (AS_BITS(sum) - AS_BITS(MINIMUM_SUM) > AS_BITS(T_MAX) - AS_BITS(MINIMUM_SUM))
#endif
