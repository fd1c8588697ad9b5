#pragma types float float2 float3 float4

float fast_length(T p) { return __sqrt(dot(p, p)); }
float fast_distance(T p, T q) { return fast_length(p - q); }

T fast_normalize(T p) {
  float sum = dot(p, p);
  return sum < FLT_MIN ? p : p * rsqrt(sum);
}
