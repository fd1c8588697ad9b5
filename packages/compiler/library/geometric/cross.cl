#pragma types float3 float4 double3 double4

T cross(T a, T b) {
  T result = 0;
  result.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
  return result;
}
