#pragma types float float2 float3 float4 double double2 double3 double4

S dot(T a, T b) {
#if T_WIDTH == 1
  return a * b;
#elif T_WIDTH == 2
  return __mad(a.y, b.y, a.x * b.x);
#elif T_WIDTH == 3
  return __mad(a.z, b.z, __mad(a.y, b.y, a.x * b.x));
#else
  return __mad(a.w, b.w, __mad(a.z, b.z, __mad(a.y, b.y, a.x * b.x)));
#endif
}
