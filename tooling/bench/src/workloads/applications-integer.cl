// Integer kernels in the shapes of real codes. None is tuned for a device or a compiler.

#define ROTR(x, n) rotate((uint)(x), (uint)(32 - (n)))

// The SHA-256 compression function, on one 64-byte block per work-item.
kernel void sha256(global const uint *blocks, constant uint *round_constants, global uint *digests) {
  size_t id = get_global_id(0);
  uint state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  uint w[64];
  for (int t = 0; t < 16; t++) w[t] = blocks[id * 16 + t];
  for (int t = 16; t < 64; t++) {
    uint s0 = ROTR(w[t - 15], 7) ^ ROTR(w[t - 15], 18) ^ (w[t - 15] >> 3);
    uint s1 = ROTR(w[t - 2], 17) ^ ROTR(w[t - 2], 19) ^ (w[t - 2] >> 10);
    w[t] = w[t - 16] + s0 + w[t - 7] + s1;
  }
  uint a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
  for (int t = 0; t < 64; t++) {
    uint t1 = h + (ROTR(e, 6) ^ ROTR(e, 11) ^ ROTR(e, 25)) + bitselect(g, f, e) + round_constants[t] + w[t];
    uint t2 = (ROTR(a, 2) ^ ROTR(a, 13) ^ ROTR(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = d + t1;
    d = c;
    c = b;
    b = a;
    a = t1 + t2;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
  state[4] += e, state[5] += f, state[6] += g, state[7] += h;
  for (int i = 0; i < 8; i++) digests[id * 8 + i] = state[i];
}

ulong mix64(ulong key) {
  key = (key ^ (key >> 33)) * 0xff51afd7ed558ccdUL;
  key = (key ^ (key >> 33)) * 0xc4ceb9fe1a85ec53UL;
  return key ^ (key >> 33);
}

// A MinHash sketch: the smallest 64-bit hash of each sequence's windows of 16 bases.
kernel void minhash(global const uchar *bases, global ulong *sketches, int length, int seed_count) {
  int seed = get_global_id(0), sequence = get_global_id(1);
  ulong window = 0, smallest = ULONG_MAX, salt = mix64(seed + 1);
  for (int i = 0; i < length; i++) {
    window = (window << 4) | (bases[sequence * length + i] & 15);
    if (i >= 15) smallest = min(smallest, mix64(window ^ salt));
  }
  sketches[sequence * seed_count + seed] = smallest;
}

uint4 philox4x32(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; round++) {
    ulong p0 = (ulong)0xD2511F53u * counter.x, p1 = (ulong)0xCD9E8D57u * counter.z;
    counter = (uint4)((uint)(p1 >> 32) ^ counter.y ^ key.x, (uint)p1, (uint)(p0 >> 32) ^ counter.w ^ key.y, (uint)p0);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
  return counter;
}

// A random walk, driven by the counter-based generator Philox.
kernel void philox(global int *positions, int seed, int draw_count) {
  uint id = get_global_id(0);
  int position = 0;
  for (int draw = 0; draw < draw_count; draw++) {
    uint4 bits = philox4x32((uint4)(draw, id, 0, 0), (uint2)(seed, 0));
    position += (int)((bits.x >> 24) + (bits.y >> 24)) - (int)((bits.z >> 24) + (bits.w >> 24));
  }
  positions[id] = position;
}

#define FIELD_MODULUS 0x78000001u
#define FIELD_MODULUS_INVERSE 0x88000001u

uint multiply_montgomery(uint a, uint b) {
  uint high = mul_hi(a, b), correction = mul_hi(a * b * FIELD_MODULUS_INVERSE, FIELD_MODULUS);
  return high < correction ? high - correction + FIELD_MODULUS : high - correction;
}

// Horner's rule in a 31-bit prime field, as in zero-knowledge provers.
kernel void field_horner(global const uint *coefficients, global const uint *points, global uint *values, int degree) {
  int i = get_global_id(0);
  uint x = points[i], value = 0;
  for (int k = degree; k >= 0; k--) {
    value = multiply_montgomery(value, x) + coefficients[k];
    if (value >= FIELD_MODULUS) value -= FIELD_MODULUS;
  }
  values[i] = value;
}

#define SORT_BLOCK 512

// A bitonic sorting network. Each group sorts one block of keys.
kernel void bitonic_sort(global const uint *keys, global uint *sorted) {
  local uint block[SORT_BLOCK];
  uint id = get_local_id(0), base = get_group_id(0) * SORT_BLOCK;
  block[id] = keys[base + id];
  block[id + SORT_BLOCK / 2] = keys[base + id + SORT_BLOCK / 2];
  for (uint size = 2; size <= SORT_BLOCK; size <<= 1) {
    bool ascending = (id & (size / 2)) == 0;
    for (uint stride = size / 2; stride > 0; stride >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint low = 2 * id - (id & (stride - 1));
      uint a = block[low], b = block[low + stride];
      if ((a > b) == ascending) {
        block[low] = b;
        block[low + stride] = a;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  sorted[base + id] = block[id];
  sorted[base + id + SORT_BLOCK / 2] = block[id + SORT_BLOCK / 2];
}

#define QUERY_LENGTH 32

// The Smith-Waterman score of one query against many subjects, with affine gaps. Subjects are interleaved.
kernel void smith_waterman(constant uchar *query, global const uchar *subjects, global int *scores, int length) {
  int id = get_global_id(0), count = get_global_size(0), best = 0;
  int row[QUERY_LENGTH], vertical_gap[QUERY_LENGTH];
  for (int j = 0; j < QUERY_LENGTH; j++) row[j] = vertical_gap[j] = 0;
  for (int i = 0; i < length; i++) {
    uchar base = subjects[i * count + id];
    int diagonal = 0, left = 0, horizontal_gap = 0;
    for (int j = 0; j < QUERY_LENGTH; j++) {
      vertical_gap[j] = max(vertical_gap[j] - 1, row[j] - 4);
      horizontal_gap = max(horizontal_gap - 1, left - 4);
      int cell = max(max(diagonal + (base == query[j] ? 2 : -3), 0), max(vertical_gap[j], horizontal_gap));
      diagonal = row[j];
      row[j] = left = cell;
      best = max(best, cell);
    }
  }
  scores[id] = best;
}

// A fully connected layer on 8-bit activations and weights, requantized to 8 bits.
kernel void int8_matmul(global const char4 *activations, global const char4 *weights, global char *outputs, int depth,
                        int shift) {
  int column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0), sum = 0;
  for (int k = 0; k < depth / 4; k++) {
    int4 a = convert_int4(activations[row * (depth / 4) + k]), b = convert_int4(weights[k * columns + column]);
    sum += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  }
  outputs[row * columns + column] = convert_char_sat((sum + (1 << (shift - 1))) >> shift);
}
