/** Out-of-bounds stores, which each backend must report with the same message. */

/**
 * `n` is 64, the length of `p` and `l`, and `zero` is 0. Both are loaded at run time, so the compiler cannot fold them.
 */
export const createOutOfBoundsStoreSource = (statements: string): string => `typedef struct { int x, y; } Pair;
kernel void k(global int *p, local int *l, global const int *numbers) {
  int i = get_global_id(0), n = numbers[0], zero = numbers[1];
  ${statements}
}`;

/** `@` marks the location that the error must report. */
export const outOfBoundsStores: readonly (readonly [title: string, statements: string, memory?: string])[] = [
  ["one address", "if (i == 9) @p[n] = 1;"],
  ["one address for all", "@p[n] = 1;"],
  ["a constant index", "@p[64] = 1;"],
  ["the last lane", "@p[i + 1] = i;"],
  ["a negative index", "@p[i - n] = i;"],
  ["descending lanes", "@p[n - 2 - i] = i;"],
  ["lanes that wrap past zero", "@p[0x3ffffffeu + i + zero] = i;"],
  ["an unsigned index below zero", "@p[(uint)i - 1u] = i;"],
  ["an index that wraps as a char", "@p[(char)(i + 100) - 100] = i;"],
  ["half the address space away", "@p[i + 0x20000000] = i;"],
  ["the next buffer", "@p[i + n + 256] = i;"],
  ["a mask", "if (i % 3 == 0) @p[i + 1] = i;"],
  ["a scatter", "@p[i * 7 % 65] = i;"],
  ["a masked scatter", "if (i & 1) @p[i * i] = i;"],
  ["a stride", "@p[2 * i] = i;"],
  ["a loop's last iteration", "if (i == 0) for (int j = 0; j <= 64; j++) @p[j] = j;"],
  ["an incremented pointer", "global int *q = p + i; for (int j = 0; j < 3; j++, q += 1) @*q = j;"],
  ["a vector", "if (i <= 16) @((global int4 *)p)[i] = i;"],
  ["a vector's last component", "if (i < 16) @vstore4((int4)(i), i, p + 1);"],
  ["a struct", "Pair pair = {i, n}; if (i <= 32) @((global Pair *)p)[i] = pair;"],
  ["a struct's second field", "if (i < 32) { global Pair *q = (global Pair *)(p + 1) + i; q->x = i; @q->y = n; }"],
  ["a long across the end", "if (i < 32) @((global long *)(p + 1))[i] = i;"],
  ["a byte", "@((global char *)p)[193 + i] = i;"],
  ["a vector of bytes", "@((global char4 *)p)[i + 1] = (char4)(i, 1, 2, 3);"],
  ["the last of four bytes", "global char *q = (global char *)p + 4 * i + 1; q[0] = i; q[1] = 1; q[2] = 2; @q[3] = 3;"],
  [
    "the first of four bytes",
    "global char *q = (global char *)p + 4 * i + 4; @q[0] = i; q[1] = 1; q[2] = 2; q[3] = 3;",
  ],
  ["an atomic", "@atomic_add(p + i + 1, 1);"],
  ["an atomic before the start", "@atomic_xchg(p + zero - 1, i);"],
  ["a masked compare-and-swap", "if (i & 1) @atomic_cmpxchg(p + i + 1, 0x5a5a5a5a, i);"],
  ["a local argument", "@l[i + 1] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = l[i];", "local memory 'l'"],
  ["a local array", "local int t[64]; @t[i - 1] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = t[i];", "local memory 't'"],
  ["a local scatter", "local int t[64]; @t[i * n] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = t[i];", "local memory 't'"],
  ["a local atomic", "@atomic_inc(l + i + n); barrier(CLK_LOCAL_MEM_FENCE); p[i] = l[i];", "local memory 'l'"],
  ["a private array", "int own[63] = {0}; @own[i] = i; p[i] = own[zero];", "private memory 'own'"],
  ["a small private array", "int own[4] = {0}; @own[i % 5] = i; p[i] = own[zero];", "private memory 'own'"],
  ["a private array's start", "int own[8] = {0}; @own[zero - 1] = i; p[i] = own[i & 7];", "private memory 'own'"],
  [
    "a private array's unrolled loop",
    "int own[4]; for (int j = 0; j <= 4; j++) @own[j] = i; p[i] = own[zero];",
    "private memory 'own'",
  ],
];
