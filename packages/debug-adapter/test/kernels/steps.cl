#include "util.h"

kernel void steps(global int *out) {
  local int tile[4];
  int id = get_global_id(0);
  int sum = twice(id) + twice(1);
  SWAP(id, sum);
again:
  if (--id > 100) goto again;
  tile[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[sum] = tile[3 - get_local_id(0)];
  printf("done %d\n", sum);
}
