// The Mandelbulb, a three-dimensional fractal, drawn by marching one ray for each sample of each pixel.

#define POWER 8.0f
#define BOUND 1.25f

float3 unit(float3 v) { return v * rsqrt(dot(v, v)); }

// 1 when the cosine is, and falling off around it.
float lobe(float cosine, float sharpness) { return exp(sharpness * (min(cosine, 1.0f) - 1.0f)); }

// A safe step toward the surface in .x. In .y, how near the orbit came to the origin, which picks the color.
float2 estimate(float3 point) {
  float3 z = point;
  float radius = sqrt(dot(z, z)), slope = 1.0f, nearest = radius;
  for (int i = 0; i < 5 && radius < 4.0f; i++) {
    // Squaring a unit complex number three times multiplies its angle by eight, with no trigonometry.
    float ring = max(sqrt(dot(z.xz, z.xz)), 1e-12f);
    float2 polar = (float2)(z.y, ring) / radius, azimuth = z.zx / ring;
    for (int j = 0; j < 3; j++) {
      polar = (float2)(polar.x * polar.x - polar.y * polar.y, 2.0f * polar.x * polar.y);
      azimuth = (float2)(azimuth.x * azimuth.x - azimuth.y * azimuth.y, 2.0f * azimuth.x * azimuth.y);
    }
    float square = radius * radius, seventh = square * square * square * radius;
    slope = POWER * seventh * slope + 1.0f;
    z = point + seventh * radius * (float3)(polar.y * azimuth.y, polar.x, polar.y * azimuth.x);
    radius = sqrt(dot(z, z));
    nearest = min(nearest, radius);
  }
  return (float2)(0.5f * log(radius) * radius / slope, nearest);
}

// How far the ray travels to the surface, or -1 when it misses.
float march(float3 eye, float3 ray, float pixel) {
  float middle = -dot(eye, ray), chord = middle * middle - dot(eye, eye) + BOUND * BOUND;
  if (chord < 0.0f) return -1.0f;
  float travelled = middle - sqrt(chord), end = middle + sqrt(chord);
  for (int i = 0; i < 128 && travelled < end; i++) {
    float gap = estimate(eye + travelled * ray).x;
    if (gap < 0.4f * pixel * travelled) break;
    travelled += gap;
  }
  return travelled < end ? travelled : -1.0f;
}

float3 normal_at(float3 point, float spread) {
  float3 sum = 0.0f;
  for (int i = 0; i < 4; i++) {
    float3 corner = (float3)(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i == 0 || i == 3 ? 1.0f : -1.0f);
    sum += corner * estimate(point + spread * corner).x;
  }
  return unit(sum);
}

// The nearer a ray to the sun passes the surface, the less light it carries: a soft shadow.
float sunlight(float3 point, float3 sun) {
  float light = 1.0f, travelled = 0.01f;
  for (int i = 0; i < 32 && travelled < 1.2f && light > 0.01f; i++) {
    float gap = estimate(point + travelled * sun).x;
    light = min(light, 14.0f * gap / travelled);
    travelled += clamp(gap, 0.008f, 0.15f);
  }
  return max(light, 0.0f);
}

float3 shade(float3 eye, float3 ray, float pixel) {
  float travelled = march(eye, ray, pixel);
  if (travelled < 0.0f) {
    float glow = lobe(dot(ray, unit(-eye)), 14.0f);
    return (float3)(0.003f, 0.005f, 0.012f) + glow * (float3)(0.03f, 0.07f, 0.13f);
  }
  float3 point = eye + travelled * ray, sun = unit((float3)(-0.35f, 0.75f, 0.65f));
  float3 normal = normal_at(point, 0.4f * pixel * travelled);
  float orbit = estimate(point).y;
  float open = clamp(estimate(point + 0.05f * normal).x / 0.035f, 0.05f, 1.0f) * smoothstep(0.3f, 1.0f, orbit);
  float3 paint = mix((float3)(0.02f, 0.30f, 0.42f), (float3)(0.80f, 0.20f, 0.04f), smoothstep(0.62f, 0.82f, orbit));
  paint = mix(paint, (float3)(0.95f, 0.66f, 0.26f), smoothstep(0.82f, 1.02f, orbit));

  float direct = max(dot(normal, sun), 0.0f) * sunlight(point + 0.002f * normal, sun);
  float gloss = lobe(dot(normal, unit(sun - ray)), 40.0f);
  float rim = lobe(1.0f + dot(normal, ray), 4.0f);
  float3 light = direct * (float3)(2.3f, 2.0f, 1.6f) + open * (0.6f + 0.4f * normal.y) * (float3)(0.25f, 0.4f, 0.65f);
  return paint * light + direct * gloss + open * rim * (float3)(0.15f, 0.35f, 0.6f);
}

kernel void render(global uchar4 *image, int width, int height, float3 eye) {
  int x = get_global_id(0), y = get_global_id(1);
  float3 forward = unit(-eye);
  float3 right = unit(cross(forward, (float3)(0.0f, 1.0f, 0.0f))), up = cross(right, forward);
  float pixel = 0.8f / height;

  float3 color = 0.0f;
  for (int sample = 0; sample < 4; sample++) {
    float across = x + 0.25f + 0.5f * (sample & 1) - 0.5f * width;
    float down = y + 0.25f + 0.5f * (sample >> 1) - 0.5f * height;
    float3 radiance = shade(eye, unit(forward + pixel * (across * right - down * up)), pixel);
    color += 0.25f * radiance / (0.6f + radiance);
  }
  float3 encoded = 255.0f * sqrt(clamp(color, 0.0f, 1.0f));
  image[y * width + x] = convert_uchar4((float4)(encoded, 255.0f));
}
