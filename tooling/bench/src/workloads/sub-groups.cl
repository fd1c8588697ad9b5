#ifdef cl_intel_required_subgroup_size

// Each sub-group sums 32 adjacent values, and then the group's partial sums. PoCL needs every sub-group to make each call.
__attribute__((intel_reqd_sub_group_size(32)))
kernel void sub_group_sum(global const float *values, global float *sums) {
  local float partial_sums[8];
  float sum = sub_group_reduce_add(values[get_global_id(0)]);
  if (get_sub_group_local_id() == 0) partial_sums[get_sub_group_id()] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint lane = get_sub_group_local_id();
  sum = sub_group_reduce_add(lane < get_num_sub_groups() ? partial_sums[lane] : 0);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = sum;
}

// One sub-group for each row.
__attribute__((intel_reqd_sub_group_size(16)))
kernel void sub_group_matvec(global const float *matrix, global const float *vector, global float *out, int n) {
  int row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
  float sum = 0;
  for (int column = get_sub_group_local_id(); column < n; column += 16) sum += matrix[row * n + column] * vector[column];
  sum = sub_group_reduce_add(sum);
  if (get_sub_group_local_id() == 0) out[row] = sum;
}

__attribute__((intel_reqd_sub_group_size(16)))
kernel void sub_group_prefix_sum(global const int *values, global int *out) {
  out[get_global_id(0)] = sub_group_scan_inclusive_add(values[get_global_id(0)]);
}

#endif
