// `fma` on a driver that is known to fuse a multiply-add. The fences keep it from rewriting the operation.
float __fused_fma(float x, float y, float z) { return __fence(__mad(__fence(x), __fence(y), __fence(z))); }

float __soft_fma_f32(float x, float y, float z) { return __fma_in_integers(x, y, z); }
