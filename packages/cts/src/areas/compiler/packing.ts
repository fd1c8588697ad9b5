/** Memory access through packed structs and under-aligned typedefs, and the macro stack. */
import { structOf } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { programCases } from "../../support/programs.ts";

const area = "compiler";
const itemCount = 200;

const sampleFields = "uchar tag; uint count; short levels[3]; ulong total; float2 position;";

/** Each declares `Sample` with `sampleFields` and no padding: 27 bytes. */
const packedDeclarations: Readonly<Record<string, string>> = {
  "#pragma pack": `#pragma pack(1)\ntypedef struct { ${sampleFields} } Sample;\n#pragma pack()`,
  "_Pragma pack": `_Pragma("pack(push, 1)") typedef struct { ${sampleFields} } Sample; _Pragma("pack(pop)")`,
  "the packed attribute": `typedef struct __attribute__((packed)) { ${sampleFields} } Sample;`,
  "under-aligned typedefs": `
    #define UNALIGNED(T) typedef T __attribute__((aligned(1))) unaligned_##T;
    UNALIGNED(uint) UNALIGNED(short) UNALIGNED(ulong) UNALIGNED(float2)
    typedef struct { ${sampleFields.replace(/uint|short|ulong|float2/g, "unaligned_$&")} } Sample;`,
};

function createPackedStructCase(name: string, declaration: string): Case {
  return {
    area,
    name: `a struct packed by ${name}`,
    async run({ context }): Promise<void> {
      const program = await context.buildProgram(`${declaration}
        kernel void update(global Sample *samples, Sample step) {
          local Sample tile[8];
          global Sample *sample = samples + get_global_id(0);
          tile[7 - get_local_id(0)] = *sample;
          barrier(CLK_LOCAL_MEM_FENCE);
          Sample copy = tile[7 - get_local_id(0)];
          sample->count += step.count;
          vstore3(vload3(0, copy.levels).zyx, 0, sample->levels);
          *&sample->total = copy.total + step.total;
          *(global float *)&sample->position = copy.position.y + step.position.x;
        }`);
      const codec = structOf(program.kernel("update"), "samples");
      expectEqual([codec.size], [27], "sizeof(Sample)");
      const createSample = (index: number) => ({
        tag: index,
        count: index * 0x01020304,
        levels: [index, -index, 300],
        total: BigInt(index) << 33n,
        position: [0, index],
      });
      const step = { ...createSample(1), position: [0.5, 0] };
      const samples = codec.pack(Array.from({ length: itemCount }, (_, index) => createSample(index)));
      const expected = Array.from({ length: itemCount }, (_, index) => ({
        ...createSample(index + 1),
        tag: index,
        levels: [300, -index, index],
        position: [index + 0.5, index],
      }));
      await launch(program, { global: [itemCount], local: [8], args: [samples, step] });
      expectEqual(samples, codec.pack(expected));
    },
  };
}

/** Each increments the `uint` at byte `5 * i + 1` of `bytes`, through the under-aligned type `Word`. */
const unalignedIncrements: Readonly<Record<string, string>> = {
  "a cast": "*(global Word *)(bytes + 5 * i + 1) += 1;",
  "a cast from the aligned type": "*(global Word *)(global uint *)(bytes + 5 * i + 1) += 1;",
  "a function parameter": "increment((global Word *)(bytes + 5 * i + 1));",
  "a conditional": "*(i < 0 ? (global uint *)bytes : (global Word *)(bytes + 5 * i + 1)) += 1;",
  typeof: "Word word = 1; *(global __typeof__(word) *)(bytes + 5 * i + 1) += word;",
};

function createUnalignedAccessCase(name: string, statement: string): Case {
  const encodeWords = (increment: number): Uint8Array => {
    const bytes = new Uint8Array(5 * itemCount).fill(0xaa);
    const view = new DataView(bytes.buffer);
    for (let i = 0; i < itemCount; i++) view.setUint32(5 * i + 1, i * 0x01000000 + 0xffffff + increment, true);
    return bytes;
  };
  return {
    area,
    name: `an under-aligned typedef in ${name}`,
    async run({ context }): Promise<void> {
      const program = await context.buildProgram(`
        typedef uint __attribute__((aligned(1))) Word;
        void increment(global Word words[]) { words[0]++; }
        kernel void update(global uchar *bytes) { int i = get_global_id(0); ${statement} }`);
      const bytes = encodeWords(0);
      await launch(program, { global: [itemCount], args: [bytes] });
      expectEqual(bytes, encodeWords(1));
    },
  };
}

const unalignedParameterCase: Case = {
  area,
  name: "an under-aligned typedef as a kernel parameter's pointee",
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`
      typedef uint __attribute__((aligned(1))) Word;
      kernel void update(global Word *words) { words[get_global_id(0)] += 0x01010101; }`);
    const buffer = context.createBuffer({ data: Uint8Array.from({ length: 12 }, (_, index) => index) });
    const words = buffer.subBuffer({ offset: 1, size: 8 });
    await context.queue.launch(program.kernel("update"), { global: [2], args: [words] }).wait();
    expectEqual(await context.queue.read(buffer, Uint8Array), [0, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 11]);
  },
};

export function createPackingCases(): Case[] {
  return [
    ...Object.entries(packedDeclarations).map(([name, declaration]) => createPackedStructCase(name, declaration)),
    ...Object.entries(unalignedIncrements).map(([name, statement]) => createUnalignedAccessCase(name, statement)),
    unalignedParameterCase,
    ...programCases(area, {
      "a cast of a struct's bytes to a wider type": () => ({
        source: `typedef struct { short scale; uchar bytes[4]; } Block;
          kernel void k(global uint *out, global const Block *blocks) {
            global const Block *block = blocks + get_global_id(0) / 2;
            out[get_global_id(0)] = get_global_id(0) % 2
              ? *(global const uint *)block->bytes
              : *(global const uint *)((global const uchar *)block + 1);
          }`,
        args: [new Uint32Array(4), Uint8Array.from({ length: 12 }, (_, index) => index)],
        global: [4],
        expected: [0x04030201, 0x05040302, 0x0a090807, 0x0b0a0908],
      }),
      "push_macro and pop_macro": () => ({
        source: `#define VALUE 1
          #pragma push_macro("VALUE")
          #undef VALUE
          #define VALUE 2
          constant int inner = VALUE;
          #pragma pop_macro("VALUE")
          kernel void k(global int *out) { out[0] = inner; out[1] = VALUE; }`,
        args: [new Int32Array(2)],
        global: [1],
        expected: [2, 1],
      }),
    }),
  ];
}
