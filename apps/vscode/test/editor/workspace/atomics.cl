// Only cpu has 64-bit atomics.

kernel void atomics(global int *out) {
  out[get_global_id(0)] = 5;
#ifdef cl_khr_int64_base_atomics
  if (get_global_id(0) == 0) printf("wide\n");
#else
  if (get_global_id(0) == 0) printf("narrow\n");
#endif
}
