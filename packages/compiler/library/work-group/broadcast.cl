#pragma types int uint long ulong float double

T work_group_broadcast(T value, size_t x, size_t y, size_t z) {
  local T *shared = __group_scratch();
  if (get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z) *shared = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  T result = *shared;
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

T work_group_broadcast(T value, size_t x, size_t y) { return work_group_broadcast(value, x, y, 0u); }
T work_group_broadcast(T value, size_t x) { return work_group_broadcast(value, x, 0u, 0u); }
