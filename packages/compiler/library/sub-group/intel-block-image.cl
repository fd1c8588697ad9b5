// Block accesses to a 2D image, without format conversion. `position.x` is in bytes, and component `k` is in row `k`.
#define IMAGE global void *pixels, int3 size, const uint format, int2 position
#define READ(k) __read_block_word(pixels, size, format, position + (int2)(0, k))
#define WRITE(k, word) __write_block_word(pixels, size, format, position + (int2)(0, k), word)

// A byte beyond the image is that of the nearest pixel.
uint __read_block_word(IMAGE) {
  int pixelBytes = __get_pixel_bytes(format);
  int rowStart = __smin(__smax(position.y, 0), size.y - 1) * size.x;
  uint word = 0;
  for (int k = 0; k < 4; k++) {
    int offset = position.x + 4 * (int)get_sub_group_local_id() + k;
    int pixel = __smin(__smax(offset >> __ctz(pixelBytes), 0), size.x - 1);
    word |= (uint)((global uchar *)pixels)[(rowStart + pixel) * pixelBytes + (offset & (pixelBytes - 1))] << 8 * k;
  }
  return word;
}

void __write_block_word(IMAGE, uint data) {
  uint rowBytes = size.x * __get_pixel_bytes(format);
  for (uint k = 0; k < 4; k++) {
    uint offset = position.x + 4 * get_sub_group_local_id() + k;
    if (offset < rowBytes && (uint)position.y < (uint)size.y)
      ((global uchar *)pixels)[position.y * rowBytes + offset] = data >> 8 * k;
  }
}

uint intel_sub_group_block_read(IMAGE) { return READ(0); }
uint2 intel_sub_group_block_read2(IMAGE) { return (uint2)(READ(0), READ(1)); }
uint4 intel_sub_group_block_read4(IMAGE) { return (uint4)(READ(0), READ(1), READ(2), READ(3)); }

uint8 intel_sub_group_block_read8(IMAGE) {
  return (uint8)(READ(0), READ(1), READ(2), READ(3), READ(4), READ(5), READ(6), READ(7));
}

void intel_sub_group_block_write(IMAGE, uint data) { WRITE(0, data); }
void intel_sub_group_block_write2(IMAGE, uint2 data) { for (int k = 0; k < 2; k++) WRITE(k, data[k]); }
void intel_sub_group_block_write4(IMAGE, uint4 data) { for (int k = 0; k < 4; k++) WRITE(k, data[k]); }
void intel_sub_group_block_write8(IMAGE, uint8 data) { for (int k = 0; k < 8; k++) WRITE(k, data[k]); }
