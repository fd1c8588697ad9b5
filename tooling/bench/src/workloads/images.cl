constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void image_tone(read_only image2d_t in, write_only image2d_t out, float exposure) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 color = read_imagef(in, nearest, at) * exposure;
  write_imagef(out, at, color / (1.0f + color));
}

kernel void image_blur(read_only image2d_t in, write_only image2d_t out, int radius) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0.0f;
  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++) sum += read_imagef(in, nearest, at + (int2)(x, y));
  write_imagef(out, at, sum / ((2 * radius + 1) * (2 * radius + 1)));
}

kernel void image_zoom(read_only image2d_t in, write_only image2d_t out, float step) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, read_imagef(in, linear, (convert_float2(at) + 0.5f) * step));
}
