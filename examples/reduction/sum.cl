// Each group adds up its share of `values`, halving the number of terms at each step. Its size is a power of two.
kernel void sum(global const int *values, int count, global int *sums, local int *terms) {
  int i = get_local_id(0);
  terms[i] = get_global_id(0) < count ? values[get_global_id(0)] : 0;
  for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < stride) terms[i] += terms[i + stride];
  }
  if (i == 0) sums[get_group_id(0)] = terms[0];
}
