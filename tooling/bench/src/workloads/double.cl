// Kernels in double precision, from memory-bound to arithmetic-bound. On webgpu they run in software.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void double_axpy(global const double *x, global const double *y, global double *out) {
  int i = get_global_id(0);
  out[i] = 1.7 * x[i] + y[i];
}

kernel void double_stencil(global const double *in, global double *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  double neighbors = in[y * n + max(x - 1, 0)] + in[y * n + min(x + 1, n - 1)] + in[max(y - 1, 0) * n + x] +
                     in[min(y + 1, n - 1) * n + x];
  out[y * n + x] = 0.6 * in[y * n + x] + 0.1 * neighbors;
}

kernel void double_matmul(global const double *a, global const double *b, global double *out, int n) {
  int column = get_global_id(0), row = get_global_id(1);
  double sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  out[row * n + column] = sum;
}

// The electrostatic potential of `count` charges, at points on a line.
kernel void double_potential(global const double4 *charges, global double *out, int count) {
  int i = get_global_id(0);
  double position = (double)i / get_global_size(0), potential = 0;
  for (int k = 0; k < count; k++) {
    double4 charge = charges[k];
    double dx = charge.x - position;
    potential += charge.w / sqrt(dx * dx + charge.y * charge.y + charge.z * charge.z);
  }
  out[i] = potential;
}

kernel void double_softplus(global const double *in, global double *out) {
  int i = get_global_id(0);
  out[i] = log(1 + exp(8 * in[i] - 4));
}
#endif
