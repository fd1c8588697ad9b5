#define SCALE(x) ((x) * FACTOR)
#define FACTOR 3
typedef struct { short x; float2 v; union { uint bits; float real; }; } Item;
enum { LIMIT = 7 };
constant int primes[3] = {2, 3, 5};

int sum(Item item, int *extra) {
  return item.x + *extra;
}
void clear(int *p) { *p = 0; }
int spin(int n) { while (n) {} return n; }

kernel void values(global float *data, uchar small, read_only image2d_t picture) {
  int unset, taken = -4;
  ulong wide = -1;
  bool flag = true;
  char3 bytes;
  bytes.xz = (char2)(-1, 2);
  Item item = {5, (float2)(0.1f, -2), .real = 1};
  int grid[2][2];
  grid[1][0] = 9;
  global float *before = data - 1, *none = 0;
  {
    half wide = 1.5;
    data[0] = sum(item, &taken) + before[1];
  }
  int later = 1;
}
