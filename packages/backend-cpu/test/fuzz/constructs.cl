typedef struct { int a; float2 b; char c[3]; } S;
S make(int n) { S s = { .a = n, .c = { [1] = 2 } }; return s; }
kernel void records(global S *p, S given, int n) {
  S s[2] = { make(n), given };
  s[n & 1].b.y += sizeof(S);
  p[n] = n > 1 ? s[0] : (S){ 1 };
}

kernel void jumps(global int *p, int n) {
  int i = 0;
again:
  if (p[i] > n) goto inside;
  switch (n) {
    case 1: i++;
    case 2 ... 4: do { i += 2;
    case 7: continue; } while (i < n);
    default: break;
  }
  for (int j = 0; j < 3; j++) {
inside:
    if (++i < 9) goto again;
  }
  p[0] = i;
}

#define JOIN(a, b) a##b
#define CALL(f, ...) f(__VA_ARGS__)
#define TEXT(a) #a
#if defined(JOIN) && (3 << 1) / 2 > 1
kernel void macros(global JOIN(u, int) *p) {
  p[0] = CALL(max, 1, __LINE__) + TEXT(abc)[1];
  printf("%d %s %v2hlf", p[1], "s", (float2)(1.0f));
}
#else
#error no
#endif

constant int table[] = { 1, 2, 3 };
constant int *constant last = &table[2];
enum E { A, B = 4 };
kernel void pointers(global int *p, global int *q, local int *l, int n) {
  union { int i; uchar b[4]; } u = { n };
  global int *r = n > B ? p + 1 : q;
  int a[4] = { 0 }, *t = &a[n & 3];
  *t = *last + u.b[1];
  l[get_local_id(0)] = ({ int k = *r++; k + a[2]; });
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(r, l[0] + (r - p));
}

kernel void vectors(global float4 *p, global uchar *q, long n) {
  float4 v = (float4)(p[0].xy, 1.0f, n);
  int4 m = v > 0.0f && v.wzyx < 2.0f;
  v.lo = (m ? v : -v).hi;
  vstore4(convert_uchar4_sat(v) << 1, n, q);
  p[1] = as_float4(m % 3) * clamp(v[n], 0.0f, 1.0f);
}

typedef struct N { global struct N *next; int value; } N;
kernel void lists(global N *p, global int *q, int n) {
  int i = get_global_id(0), j = get_global_id(1);
  N copy = p[i];
  for (global N *k = copy.next; k && n--; k = k->next) q[j * n + i] += k->value;
  p[i].next = (global N *)((size_t)p + 8 * j);
}

struct __attribute__((packed)) P { char c; long l; };
__attribute__((overloadable)) int twice(int x) { return x * 2; }
kernel __attribute__((reqd_work_group_size(8, 1, 1))) void attributes(global struct P *p) {
  local short t[2][8] __attribute__((aligned(16)));
  _Static_assert(sizeof(struct P) == 9, "packed");
#pragma unroll 2
  while (p->c--) t[1][p->c] = twice(p->l);
  p[1].l = _Generic(t[0][0], short: t[1][2], default: 0);
}
