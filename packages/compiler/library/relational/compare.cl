#pragma types float double

#if HAS_IEEE_FLOATS
#define IF_ORDERED(comparison) (comparison)
#else
#define IF_ORDERED(comparison) (isordered(x, y) && comparison)
#endif

int isunordered(T x, T y) { return isnan(x) || isnan(y); }
int isordered(T x, T y) { return !isunordered(x, y); }
int isequal(T x, T y) { return IF_ORDERED(x == y); }
int isnotequal(T x, T y) { return !isequal(x, y); }
int isless(T x, T y) { return IF_ORDERED(x < y); }
int islessequal(T x, T y) { return IF_ORDERED(x <= y); }
int isgreater(T x, T y) { return IF_ORDERED(x > y); }
int isgreaterequal(T x, T y) { return IF_ORDERED(x >= y); }
int islessgreater(T x, T y) { return IF_ORDERED((x < y || x > y)); }
