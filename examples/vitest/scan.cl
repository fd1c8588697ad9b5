// The running totals of each group's values.
kernel void scan(global float *values, local float *totals) {
  int i = get_local_id(0);
  totals[i] = values[get_global_id(0)];
  for (int reach = 1; reach < get_local_size(0); reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    float earlier = i >= reach ? totals[i - reach] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    totals[i] += earlier;
  }
  values[get_global_id(0)] = totals[i];
}
