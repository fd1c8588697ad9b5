// Only Stop ends this.

kernel void endless(global volatile int *flag, int count) {
  if (get_global_id(0) == 0) printf("started\n");
  while (flag[0] != -1) flag[0] = count;
}
