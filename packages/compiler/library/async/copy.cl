// The work-items of the group copy synchronously, each a strided subset, so `wait_group_events` is a barrier.
#pragma types char char2 char3 char4 char8 char16 uchar uchar2 uchar3 uchar4 uchar8 uchar16
#pragma types short short2 short3 short4 short8 short16 ushort ushort2 ushort3 ushort4 ushort8 ushort16
#pragma types int int2 int3 int4 int8 int16 uint uint2 uint3 uint4 uint8 uint16
#pragma types long long2 long3 long4 long8 long16 ulong ulong2 ulong3 ulong4 ulong8 ulong16
#pragma types half half2 half3 half4 half8 half16 float float2 float3 float4 float8 float16
#pragma types double double2 double3 double4 double8 double16

void __copy_cooperatively(T *to, uint toStride, const T *from, uint fromStride, uint count) {
  for (uint i = get_local_linear_id(); i < count; i += __group_size()) {
    to[i * toStride] = from[i * fromStride];
#if T_WIDTH == 3
    // These functions treat three elements as four. The fourth may never have been written, as a union's bytes may not.
    typedef union { S element; } Padding;
    ((Padding *)(to + i * toStride))[3] = ((const Padding *)(from + i * fromStride))[3];
#endif
  }
}

event_t async_work_group_copy(T *to, const T *from, size_t count, event_t event) {
  __copy_cooperatively(to, 1u, from, 1u, count);
  return event;
}

event_t async_work_group_strided_copy(local T *to, global const T *from, size_t count, size_t stride, event_t event) {
  __copy_cooperatively(to, 1u, from, stride, count);
  return event;
}

event_t async_work_group_strided_copy(global T *to, local const T *from, size_t count, size_t stride, event_t event) {
  __copy_cooperatively(to, stride, from, 1u, count);
  return event;
}
