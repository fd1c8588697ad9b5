// Even and odd terms are summed separately, which halves the chain of dependent operations.
#define POLY8(x, a, b, c, d, e, f, g, h) __mad(x, POLY4(x * x, b, d, f, h), POLY4(x * x, a, c, e, g))
#define POLY9(x, a, ...) __mad(x, POLY8(x, __VA_ARGS__), a)
#define POLY10(x, a, ...) __mad(x, POLY9(x, __VA_ARGS__), a)
#define POLY11(x, a, ...) __mad(x, POLY10(x, __VA_ARGS__), a)
#define POLY12(x, a, ...) __mad(x, POLY11(x, __VA_ARGS__), a)
