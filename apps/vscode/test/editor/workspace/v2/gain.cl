// Version 2 of a kernel that has no launch file.

kernel void amplify(global float *out, int gain) {
  out[get_global_id(0)] = 2 * gain;
}
