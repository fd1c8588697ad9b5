// Two filters over an image. Choose between them in the Kernel list.
constant sampler_t clamped = CLK_ADDRESS_CLAMP_TO_EDGE;

float3 read_color(read_only image2d_t photo, int2 at) {
    return read_imagef(photo, clamped, at).xyz;
}

// Sobel's operator: where the color changes quickly, the image glows.
kernel void outline(read_only image2d_t photo, write_only image2d_t result,
                    float strength) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float3 across = 0, down = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float3 color = read_color(photo, at + (int2)(x, y));
            across += (float)(x * (2 - y * y)) * color;
            down += (float)(y * (2 - x * x)) * color;
        }
    }
    float3 edge = strength * hypot(across, down);
    float3 glow = edge + 0.25f * read_color(photo, at);
    write_imagef(result, at, (float4)(fmin(glow, 1.0f), 1));
}

// The mean of a disc, which grows with the distance from the middle row.
kernel void tilt_shift(read_only image2d_t photo, write_only image2d_t result,
                       float strength) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float center_distance = fabs((float)at.y / get_image_height(photo) - 0.5f);
    float radius = 8 * strength * center_distance;
    float4 sum = 0;
    for (int y = -6; y <= 6; y++) {
        for (int x = -6; x <= 6; x++) {
            float inside = radius + 1 - length((float2)(x, y));
            float weight = clamp(inside, 0.0f, 1.0f);
            sum += weight * (float4)(read_color(photo, at + (int2)(x, y)), 1);
        }
    }
    write_imagef(result, at, sum / sum.w);
}
