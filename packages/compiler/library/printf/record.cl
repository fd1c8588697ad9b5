// The helpers that lowering calls for printf. src/printf/buffer.ts describes the buffer.

// The index of a record's first word, or 0 if the buffer is full. The first test keeps the count from wrapping.
uint __print_reserve(uint words) {
  global uint *wordCounter = __print_buffer();
  uint capacity = PRINT_BUFFER_SIZE / 4 - 1;
  if (__atomic_load(wordCounter) > capacity) return 0;
  uint offset = __atomic_add(wordCounter, words);
  return offset <= capacity && words <= capacity - offset ? offset + 1 : 0;
}

uint __print_length(const uchar *text) {
  uint length = 0;
  while (length < PRINT_BUFFER_SIZE && text[length]) length++;
  return length;
}

void __print_bytes(uint index, const uchar *text, uint length) {
  global uint *words = (global uint *)__print_buffer() + index;
  uint word = 0;
  for (uint i = 0; i < length; i++) {
    word = (i % 4 ? word : 0) | (uint)text[i] << 8 * (i % 4);
    words[i / 4] = word;
  }
}
