/** Kernels that would end the process if native code ran them without guards. */

const length = 64;
const createArray = (getElement) => Array.from({ length }, (_, i) => getElement(i));
const zeros = createArray(() => 0);
const failure = "OUT_OF_RESOURCES";

/** `one` is 1 and `zero` is 0, both loaded at run time. `missing` is null. */
export const createFaultSource = (
  statements,
) => `kernel void k(global int *p, global int *missing, global const int *numbers) {
  int i = get_global_id(0), zero = numbers[0], one = numbers[1];
  ${statements}
}`;

/** Each reads far outside its buffer. Native code reads zeros, and WebAssembly may instead fail the launch. */
export const wildReads = {
  "a uniform read": "p[i] = numbers[one << 28];",
  "a contiguous read": "p[i] = numbers[(one << 29) + i];",
  "a gather": "p[i] = numbers[(i * i % 59 + one) << 24];",
  "a masked gather": "if (i & 1) p[i] = numbers[(i * i % 59 + one) << 24];",
  "a gather of longs": "p[i] = ((global const long *)numbers)[(i * i % 59 + one) << 23];",
  "a gather of bytes": "p[i] = ((global const uchar *)numbers)[(uint)(i * i % 59 + one) << 26];",
  "an interleaved read": "int4 v = ((global const int4 *)numbers)[(one << 27) + i]; p[i] = v.x + v.y * v.w;",
  "a read across the end of the address space": "p[i] = missing[i - 40 * one];",
  "a displacement past the end of the address space": "p[i] = missing[-one * (i * i % 7 + 1) + 4000];",
  "a read of a private array": "int a[8]; for (int j = 0; j < 8; j++) a[j * one] = j; p[i] = a[(i + one) << 20];",
  "a read of a local array": "local int a[64]; a[i] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = a[(i + one) << 23];",
};

export const wildReadResult = zeros;

/** Each has its statements, and the contents of `p` or an error code. */
export const faults = {
  "a read through a null pointer": ["p[i] = missing[i];", zeros],
  "a store through a null pointer": ["missing[i] = 1;", failure],
  "a scatter through a null pointer": ["missing[i * i] = 1;", failure],
  "an atomic through a null pointer": ["atomic_inc(missing + i);", failure],
  "a wild scatter": ["p[(i * i + one) << 18] = 1;", failure],
  "a wild atomic": ["atomic_add(p + (one << 28), i);", failure],
  "a misaligned atomic": ["atomic_add((global int *)((global char *)p + 4 * (i % 8) + one), 1);", failure],
  "an atomic across a cache line": ["atomic_xchg((global int *)((global char *)p + 61 + one), i);", failure],
  "a misaligned 64-bit atomic": ["atom_add((global long *)(p + one), 1l);", failure],
  "a misaligned vector": ["if (i == 0) ((global int4 *)(p + one))[0] = (int4)(0);", zeros],
  "a huge private array": [
    "int a[1 << 18]; for (int j = 0; j < 1 << 18; j += 4096) a[j * one] = i + j; p[i] = a[i * 4096];",
    createArray((i) => i + i * 4096),
  ],
};

/** Their results are unspecified, but must be the same with every instruction set. */
export const divisions = Object.fromEntries(
  Object.entries({
    char: "-128",
    short: "-32768",
    int: "INT_MIN",
    uint: "INT_MIN",
    long: "LONG_MIN",
    ulong: "LONG_MIN",
  }).flatMap(([type, minimum]) =>
    Object.entries({ uniform: "zero", varying: "(i & one)" }).map(([shape, term]) => [
      `${shape} ${type} division by 0 and by -1`,
      `${type} a = ${minimum} + ${term}, b = ${term}, c = ${term} - one;
         long sum = (long)(a / b) + 3 * (a % b) + 5 * (a / c) + 7 * (a % c);
         p[i] = sum ^ sum >> 32;`,
    ]),
  ),
);
