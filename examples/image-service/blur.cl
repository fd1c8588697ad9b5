// A 3 x 3 blur with weights 1 2 1 on each axis. One work-item makes one sample, so any number of channels works.
kernel void blur(global const uchar *in, global uchar *out, int channels) {
  int x = get_global_id(0), y = get_global_id(1);
  int pitch = get_global_size(0), height = get_global_size(1);
  int left = x >= channels ? x - channels : x;
  int right = x + channels < pitch ? x + channels : x;

  int sum = 0;
  for (int dy = -1; dy <= 1; dy++) {
    global const uchar *row = in + clamp(y + dy, 0, height - 1) * pitch;
    sum += (dy == 0 ? 2 : 1) * (row[left] + 2 * row[x] + row[right]);
  }
  out[y * pitch + x] = (sum + 8) / 16;
}
