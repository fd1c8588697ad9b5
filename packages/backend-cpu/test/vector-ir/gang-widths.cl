// Each kernel reads 1024 random words and writes at most 1024. Together they use every form of access and control flow.
#define KERNEL(name) kernel void name(global const uint *in, global uint *out)
#define ID ((int)get_global_id(0))

KERNEL(branches) {
  uint x = in[ID];
  if (x & 1) out[ID] = in[x % 1024] / (x >> 28);
  else if (ID < 100) out[ID] = in[255 - ID] % 7;
}

KERNEL(loops) {
  uint x = in[ID] | 1, steps = 0;
  for (; x > 9 && steps < 40; steps++) x = x / 2 + (x & 3);
  for (uint k = 0; k < (x & 7); k++) steps += in[k * x];
  out[ID] = steps;
}

KERNEL(narrow_lanes) {
  global const uchar *bytes = (global const uchar *)in;
  int a = bytes[3 * ID], b = (char)bytes[ID], c = ((global const ushort *)in)[ID];
  global uchar *pixel = (global uchar *)out + 3 * ID;
  pixel[0] = a > b ? a - b : min(a, 77);
  pixel[1] = (a * 3 + b) >> 2;
  pixel[2] = a < 200 ? in[ID] : c;
  if (a & 1) ((global short *)out)[1024 + ID] = c ^ b;
}

KERNEL(wide_lanes) {
  ulong x = (ulong)in[ID] * in[ID + 1], y = (long)(int)in[ID] * -5;
  double ratio = (double)in[ID] / (in[ID + 2] | 1);
  ((global ulong *)out)[ID] = x < y ? rotate(x, 24ul) + (int)ratio : max(x >> (y & 63), y) + clz(x);
  out[512 + ID] = ratio < 1 ? mul_hi((int)x, (int)y) : popcount(in[ID]) + rotate(in[ID], in[0]);
}

KERNEL(interleaved) {
  uint4 v = vload4(ID, in);
  if (v.x & 1) vstore4(v.wzyx + v.y, ID, out);
  else vstore4(convert_float4(v) * 0.5f + (float)ID, ID, (global float *)out);
}

KERNEL(atomics) {
  atomic_add(out, in[ID]);
  if (in[ID] & 2) atomic_max(out + 1 + in[ID] % 5, in[ID]);
  out[8 + ID] = atomic_add(out + 7, in[ID] & 15);
}

KERNEL(small_quotients) {
  int dividend = (int)in[ID] >> 9, divisor = (int)in[ID + 1] >> (in[ID + 2] & 31);
  out[ID] = divisor == 0 ? 0 : dividend / divisor;
  out[512 + ID] = (in[ID] >> 10) % ((in[ID + 1] >> 20) + 1);
}

KERNEL(retry_loops) {
  volatile global uint *sum = out + in[ID] % 3;
  ulong wide = (ulong)in[ID] * in[ID + 1];
  float factor = in[ID] & 7;
  uint old = 0, expected;
  if (ID % 5 != 0) do {
    expected = *sum;
    old = atomic_cmpxchg(sum, expected, expected + (uint)(wide >> (expected & 63)) + (uint)(factor * (expected & 3)));
  } while (old != expected);
  out[8 + ID] = old;
}
