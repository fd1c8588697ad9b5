kernel void bounds(global int *x) {
  int i = get_global_id(0);
  x[i++ + 1] = 1;
}
kernel void unset(global int *x) {
  int value;
  if (get_global_id(0) != 5) value = 1;
  x[get_global_id(0)] = value;
}
kernel void divergent(global int *x) {
  if (get_local_id(0) < 2)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void groups(global int *x) {
  int id = get_global_id(0);
  for (int i = 0; i < 3; i++)
    if (id == 1) x[i] = 7;
  if (id == 6) x[7] = x[1];
}
kernel void endless(global int *x) {
  for (;;) {}
}
kernel void ticket(global int *x) {
  int ticket = atomic_inc(x);
}
kernel void indices(global int *x, int width) {
  int row = get_global_id(0) / width, shifted = get_global_id(0), total = 0;
  printf("%d\n", (int)get_group_id(0));
  shifted++;
  for (int i = 0; i < 3; i++) total += i;
  if (row >= 0) {
    int cell = mad24(row, width, (int)get_global_id(0) % width);
    x[cell] = total;
  }
}
