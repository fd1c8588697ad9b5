// Its launch file gives the factor.

kernel void scale(global int *out, int factor) {
  int i = get_global_id(0);
  out[i] = factor * i + 7;
}
