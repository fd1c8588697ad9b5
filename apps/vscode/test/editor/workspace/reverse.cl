// Each group writes its ids backwards.

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void reverse(global int *out) {
  local int tile[512];
  int i = get_local_id(0);
  tile[i] = 100 + i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[63 - i];
}
