// More kernels in the plain styles of scientific codes and image filters. None is tuned for a device.

kernel void box_blur(global const float *in, global float *out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
  out[y * width + x] = sum / 25;
}

kernel void heat(global const float *heat, global const float *power, global float *next, int columns, int rows) {
  int c = get_global_id(0), r = get_global_id(1);
  int west = c == 0 ? c : c - 1, east = c == columns - 1 ? c : c + 1;
  int north = r == 0 ? r : r - 1, south = r == rows - 1 ? r : r + 1;
  float here = heat[r * columns + c];
  float across = heat[r * columns + west] + heat[r * columns + east] - 2 * here;
  float down = heat[north * columns + c] + heat[south * columns + c] - 2 * here;
  next[r * columns + c] = here + 0.1f * (power[r * columns + c] + across + down);
}

kernel void matvec(global const float *a, global const float *x, global float *y, int n) {
  int i = get_global_id(0);
  if (i < n)
    for (int j = 0; j < n; j++) y[i] += a[i * n + j] * x[j];
}

kernel void gemm(global const float *a, global const float *b, global float *c, float alpha, float beta, int n) {
  int j = get_global_id(0), i = get_global_id(1);
  if (i < n && j < n) {
    c[i * n + j] *= beta;
    for (int k = 0; k < n; k++) c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
  }
}

kernel void transpose(global const float *in, global float *out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

kernel void scan(global const int *in, global int *out, local int *sums) {
  int id = get_local_id(0);
  sums[id] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 1; step < get_local_size(0); step *= 2) {
    int before = id >= step ? sums[id - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = sums[id];
}

typedef struct {
  float x, y, z, mass;
  float vx, vy, vz, age;
} Particle;

kernel void particles(global const Particle *before, global Particle *after, float dt, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  Particle p = before[i];
  p.vy -= 9.8f * dt;
  p.x += p.vx * dt;
  p.y += p.vy * dt;
  p.z += p.vz * dt;
  if (p.y < 0) {
    p.y = -p.y;
    p.vy *= -0.5f;
  }
  p.age += dt;
  after[i] = p;
}

kernel void sepia(global const uchar4 *in, global uchar4 *out) {
  int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  float4 c = convert_float4(in[i]);
  float grey = 0.25f * c.x + 0.625f * c.y + 0.125f * c.z;
  out[i] = convert_uchar4_sat((float4)(grey * 1.25f, grey, grey * 0.75f, c.w));
}

kernel void kmeans(global const float *features, global const float *centres, global int *nearest, int points,
                   int clusters, int dimensions) {
  int point = get_global_id(0);
  if (point >= points) return;
  float best = FLT_MAX;
  int index = 0;
  for (int c = 0; c < clusters; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float difference = features[d * points + point] - centres[c * dimensions + d];
      distance += difference * difference;
    }
    if (distance < best) {
      best = distance;
      index = c;
    }
  }
  nearest[point] = index;
}

kernel void haversine(global const float2 *places, global float *distances, float latitude, float longitude) {
  int i = get_global_id(0);
  float2 place = places[i];
  float a = sin((place.x - latitude) / 2), b = sin((place.y - longitude) / 2);
  float h = a * a + cos(latitude) * cos(place.x) * b * b;
  distances[i] = 12742 * atan2(sqrt(h), sqrt(1 - h));
}

kernel void life(global const uchar *cells, global uchar *next, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1), around = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (dx != 0 || dy != 0) around += cells[(y + dy + height) % height * width + (x + dx + width) % width];
  next[y * width + x] = around == 3 || (around == 2 && cells[y * width + x]);
}

kernel void resize(global const float4 *in, global float4 *out, int width, int height, float scale) {
  int x = get_global_id(0), y = get_global_id(1);
  float u = x * scale, v = y * scale;
  int left = (int)u, top = (int)v;
  int right = min(left + 1, width - 1), bottom = min(top + 1, height - 1);
  float4 upper = mix(in[top * width + left], in[top * width + right], u - left);
  float4 lower = mix(in[bottom * width + left], in[bottom * width + right], u - left);
  out[y * get_global_size(0) + x] = mix(upper, lower, v - top);
}
