#define GROUP 64

// Click Run, and see the buffer as an image.
kernel void ripples(global float *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  float2 at = (float2)(x, y) / (float2)(w, h);
  float left = distance(at, (float2)(0.3f, 0.5f));
  float right = distance(at, (float2)(0.7f, 0.5f));
  out[y * w + x] = cos(50 * left) + cos(50 * right);
}

// Change GROUP, and watch the local memory.
// Then delete the barrier, and click Check.
__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void reverse(global int *data) {
  local int tile[GROUP];
  size_t i = get_local_id(0);
  tile[i] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[GROUP - 1 - i];
}
