#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Contraction is off where a result is a half, so that every implementation gives the same bits.

kernel void half_gemm(global const half *a, global const half *b, global half *c, int n) {
#pragma OPENCL FP_CONTRACT OFF
  int x = get_global_id(0), y = get_global_id(1);
  half sum = 0;
  for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
  c[y * n + x] = sum;
}

kernel void half_scale_add(global const half4 *x, global const half4 *y, global half4 *out, float scale) {
#pragma OPENCL FP_CONTRACT OFF
  size_t i = get_global_id(0);
  out[i] = (half)scale * x[i] + y[i];
}

// 32 weights of 4 bits, with a common scale.
typedef struct {
  half scale;
  uchar nibbles[16];
} QuantizedBlock;

kernel void half_quantized_matvec(global const QuantizedBlock *weights, global const half *vector, global float *out,
                                  int block_count) {
  int row = get_global_id(0);
  float sum = 0;
  for (int index = 0; index < block_count; index++) {
    global const QuantizedBlock *block = weights + row * block_count + index;
    global const half *values = vector + 32 * index;
    float block_sum = 0;
    for (int i = 0; i < 16; i++) {
      block_sum += ((block->nibbles[i] & 15) - 8) * (float)values[i];
      block_sum += ((block->nibbles[i] >> 4) - 8) * (float)values[i + 16];
    }
    sum += block_sum * block->scale;
  }
  out[row] = sum;
}
#endif
