// The top 32 bits are converted, with their last bit set if any below it is, so that rounding happens once.
float __int64_utof(uint2 a) {
  uint dropped = 32 - __clz(a.y);
  uint top = __int64_ushr(a, (uint2)(dropped, 0u)).x;
  uint sticky = dropped != 0 && a.x << (32 - dropped) != 0;
  return (float)(top | sticky) * as_float((127 + dropped) << 23);
}

float __int64_stof(uint2 a) {
  float magnitude = __int64_utof(__int64_negate_if(a, (int)a.y < 0));
  return (int)a.y < 0 ? -magnitude : magnitude;
}

// The sign is ignored.
uint2 __int64_ftou(float x) {
  int exponent = (int)(as_uint(x) >> 23 & 0xffu) - 127;
  uint2 significand = (uint2)(0u, as_uint(x) << 8 | 0x80000000u);
  return exponent < 0 ? (uint2)(0u) : __int64_ushr(significand, (uint2)((uint)(63 - exponent), 0u));
}

uint2 __int64_ftos(float x) { return __int64_negate_if(__int64_ftou(x), as_int(x) < 0); }
