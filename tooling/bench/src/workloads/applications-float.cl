// Floating-point kernels in the shapes of real codes. None is tuned for a device or a compiler.

float2 rotate_complex(float2 z, float angle) {
  float c, s = sincos(angle, &c);
  return (float2)(z.x * c - z.y * s, z.x * s + z.y * c);
}

// One radix-4 pass of a Stockham FFT. The input holds transforms of length `span`.
kernel void fft_pass(global const float2 *in, global float2 *out, int span) {
  int i = get_global_id(0), quarter = get_global_size(0), k = i & (span - 1);
  float angle = -M_PI_F * k / (2 * span);
  float2 u0 = in[i], u1 = rotate_complex(in[i + quarter], angle);
  float2 u2 = rotate_complex(in[i + 2 * quarter], 2 * angle), u3 = rotate_complex(in[i + 3 * quarter], 3 * angle);
  float2 v0 = u0 + u2, v1 = u0 - u2, v2 = u1 + u3, v3 = (float2)(u1.y - u3.y, u3.x - u1.x);
  int j = ((i - k) << 2) + k;
  out[j] = v0 + v2;
  out[j + span] = v1 + v3;
  out[j + 2 * span] = v0 - v2;
  out[j + 3 * span] = v1 - v3;
}

// Lennard-Jones forces from a neighbor list, which is stored by columns.
kernel void lennard_jones(global const float4 *positions, global const int *neighbors, global float4 *forces,
                          int neighbor_count, float cutoff_squared, int atom_count) {
  int i = get_global_id(0);
  if (i >= atom_count) return;
  float4 self = positions[i], force = 0.0f;
  for (int n = 0; n < neighbor_count; n++) {
    float4 other = positions[neighbors[n * atom_count + i]];
    float dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
    float r2 = dx * dx + dy * dy + dz * dz;
    if (r2 < cutoff_squared) {
      float inverse2 = 1.0f / r2, inverse6 = inverse2 * inverse2 * inverse2;
      float magnitude = inverse2 * inverse6 * (48.0f * inverse6 - 24.0f);
      force.x += dx * magnitude;
      force.y += dy * magnitude;
      force.z += dz * magnitude;
    }
  }
  forces[i] = force;
}

// One time step of the acoustic wave equation, with a 13-point stencil.
kernel void wave_3d(global const float *previous, global const float *current, global float *next, float courant,
                    int nx, int ny, int nz) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  if (x < 2 || y < 2 || z < 2 || x >= nx - 2 || y >= ny - 2 || z >= nz - 2) return;
  const float weights[3] = {-7.5f, 4.0f / 3.0f, -1.0f / 12.0f};
  int plane = nx * ny, i = z * plane + y * nx + x;
  float laplacian = weights[0] * current[i];
  for (int r = 1; r <= 2; r++)
    laplacian += weights[r] * (current[i - r] + current[i + r] + current[i - r * nx] + current[i + r * nx] +
                               current[i - r * plane] + current[i + r * plane]);
  next[i] = 2.0f * current[i] - previous[i] + courant * laplacian;
}

constant int LATTICE_X[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
constant int LATTICE_Y[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
constant float LATTICE_WEIGHTS[9] = {4.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

// Streaming and collision of a D2Q9 lattice Boltzmann model on a periodic grid.
kernel void lattice_boltzmann(global const float *source, global float *destination, float omega, int nx, int ny) {
  int x = get_global_id(0), y = get_global_id(1);
  float f[9], density = 0.0f, ux = 0.0f, uy = 0.0f;
  for (int q = 0; q < 9; q++) {
    f[q] = source[(q * ny + (y - LATTICE_Y[q] + ny) % ny) * nx + (x - LATTICE_X[q] + nx) % nx];
    density += f[q];
    ux += f[q] * LATTICE_X[q];
    uy += f[q] * LATTICE_Y[q];
  }
  ux /= density;
  uy /= density;
  for (int q = 0; q < 9; q++) {
    float cu = 3.0f * (LATTICE_X[q] * ux + LATTICE_Y[q] * uy);
    float equilibrium = LATTICE_WEIGHTS[q] * density * (1.0f + cu + 0.5f * cu * cu - 1.5f * (ux * ux + uy * uy));
    destination[(q * ny + y) * nx + x] = f[q] + omega * (equilibrium - f[q]);
  }
}

// The log-likelihood of each sample under a Gaussian mixture. A component is (mean x, mean y, precision, weight).
kernel void gaussian_mixture(global const float2 *samples, global const float4 *components, global float *likelihoods,
                             int component_count) {
  int i = get_global_id(0);
  float2 sample = samples[i];
  float sum = 0.0f;
  for (int c = 0; c < component_count; c++) {
    float4 component = components[c];
    float2 offset = sample - component.xy;
    sum += component.w * exp(-0.5f * component.z * dot(offset, offset));
  }
  likelihoods[i] = log(sum);
}

// The Kullback-Leibler divergence of each document's topics from each centroid's.
kernel void kl_divergence(global const float *documents, global const float *centroids, global float *divergences,
                          int topic_count) {
  int document = get_global_id(0), centroid = get_global_id(1), document_count = get_global_size(0);
  float sum = 0.0f;
  for (int t = 0; t < topic_count; t++) {
    float p = documents[t * document_count + document];
    if (p > 0.0f) sum += p * log(p / centroids[centroid * topic_count + t]);
  }
  divergences[centroid * document_count + document] = sum;
}

// A non-uniform Fourier sum, as in MRI reconstruction. A sample is (kx, ky, kz, magnitude).
kernel void fourier_sum(global const float4 *voxels, global const float4 *samples, global float2 *image,
                        int sample_count) {
  int i = get_global_id(0);
  float4 voxel = voxels[i];
  float real = 0.0f, imaginary = 0.0f;
  for (int k = 0; k < sample_count; k++) {
    float4 sample = samples[k];
    float phase = 2.0f * M_PI_F * (sample.x * voxel.x + sample.y * voxel.y + sample.z * voxel.z);
    real += sample.w * cos(phase);
    imaginary += sample.w * sin(phase);
  }
  image[i] = (float2)(real, imaginary);
}

// Inverse distance weighting with a real exponent. A station is (x, y, value, unused).
kernel void shepard(global const float4 *stations, global float *grid, int station_count, float exponent) {
  int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
  float2 point = (float2)(x, y) / width;
  float weighted = 0.0f, total = 0.0f;
  for (int s = 0; s < station_count; s++) {
    float2 offset = point - stations[s].xy;
    float weight = pow(dot(offset, offset) + 0.001f, -0.5f * exponent);
    weighted += weight * stations[s].z;
    total += weight;
  }
  grid[y * width + x] = weighted / total;
}

#define QUANT_BLOCK 32

// A product of a matrix of 4-bit weights and a vector, as in language models. Each group computes one row.
kernel void q4_matvec(global const uchar *nibbles, global const float *scales, global const float *x, global float *y,
                      int columns, local float *partial_sums) {
  int row = get_group_id(0), id = get_local_id(0), size = get_local_size(0);
  float sum = 0.0f;
  for (int pair = id; pair < columns / 2; pair += size) {
    int index = row * (columns / 2) + pair;
    int first = pair / (QUANT_BLOCK / 2) * QUANT_BLOCK + pair % (QUANT_BLOCK / 2);
    float scale = scales[index / (QUANT_BLOCK / 2)];
    uchar packed = nibbles[index];
    sum += ((packed & 15) - 8) * scale * x[first];
    sum += ((packed >> 4) - 8) * scale * x[first + QUANT_BLOCK / 2];
  }
  partial_sums[id] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = size / 2; step > 0; step >>= 1) {
    if (id < step) partial_sums[id] += partial_sums[id + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) y[row] = partial_sums[0];
}
