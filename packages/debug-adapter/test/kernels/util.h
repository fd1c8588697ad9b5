int twice(int value) {
  int result = 2 * value;
  return result;
}
#define SWAP(a, b) \
  do {             \
    int old = a;   \
    a = b;         \
    b = old;       \
  } while (0)
