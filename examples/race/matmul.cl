// A tiled matrix product with a common bug. Build it with -D FIXED for the cure.
#ifndef TILE
#define TILE 4
#endif

kernel void matmul(global const float *a, global const float *b, global float *c, int n) {
  local float as[TILE][TILE], bs[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    as[y][x] = a[row * n + start + x];
    bs[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += as[y][k] * bs[k][x];
#ifdef FIXED
    // Without this, a quick work-item loads the next tile while a slow one still reads this one.
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
  }
  c[row * n + column] = sum;
}
