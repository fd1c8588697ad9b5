#pragma types ushort uint ulong

#if T_BITS == 16
half nan(T code) { return as_half((ushort)(code | 0x7e00)); }
#elif T_BITS == 32
float nan(T code) { return as_float(code | 0x7fc00000); }
#elif HAS_DOUBLE
double nan(T code) { return as_double(code | 0x7ff8000000000000); }
#endif
