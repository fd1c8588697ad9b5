kernel void empty() {}

kernel void increment(global int *counts) { counts[get_global_id(0)]++; }

kernel void copy(global const float4 *in, global float4 *out) { out[get_global_id(0)] = in[get_global_id(0)]; }

kernel void sum_streams(global const float *a, global const float *b, global const float *c, global const float *d,
                        global float *out) {
  size_t i = get_global_id(0);
  out[i] = a[i] + b[i] + c[i] + d[i];
}

kernel void fir(global const float *signal, global const float *taps, global float *out, int count) {
  size_t i = get_global_id(0);
  float sum = 0.0f;
  for (int k = 0; k < count; k++) sum += signal[i + k] * taps[k];
  out[i] = sum;
}
