import { argumentBufferObject } from "@ndrange/compiler";
import { createBinding, i32 } from "@ndrange/compiler/ir";
import { describe, expect, test } from "vitest";
import { detectNativeSupport, parseX64Support } from "../../src/native/runtime/detect.ts";
import { packProgram, unpackProgram } from "../../src/native/runtime/messages.ts";
import { isReserved } from "../../src/native/runtime/reservation.ts";
import { nativeInstructionSets } from "../instruction-sets.ts";

describe("feature detection", () => {
  const avx2Flags = ["avx2", "fma", "f16c", "bmi1", "bmi2", "abm", "popcnt"];
  const avx512Flags = ["avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"];
  const parseWithout = (missing) => {
    const flags = ["sse2", "fma4", ...avx2Flags, ...avx512Flags].filter((flag) => flag !== missing);
    return parseX64Support(`processor\t: 0\nflags\t\t: ${flags.join(" ")}\nvmx flags\t: ${missing}\n`);
  };

  test("lists the fastest set first", () => {
    expect(parseWithout("sse2")).toEqual({ instructionSets: ["avx512", "avx2"] });
  });

  test.for(avx512Flags)("needs %s for avx512", (flag) => {
    expect(parseWithout(flag)).toEqual({ instructionSets: ["avx2"] });
  });

  test.for(avx2Flags)("needs %s for both", (flag) => {
    expect(parseWithout(flag)).toEqual({ instructionSets: [], reason: `the processor lacks ${flag}` });
  });

  test("gives a reason if the kernel reports no features", () => {
    expect(parseX64Support("")).toEqual({ instructionSets: [], reason: expect.stringContaining("/proc/cpuinfo") });
  });

  test.skipIf(nativeInstructionSets.length === 0).for([undefined, `${import.meta.filename}.missing`])(
    "needs the generator's file (%#)",
    (path) => {
      expect(detectNativeSupport(path)).toEqual({ instructionSets: [], reason: expect.stringContaining("bundler") });
    },
  );
});

test("a reservation is a gapless run of inaccessible anonymous mappings", () => {
  const maps = [
    "1000-2000 rw-p 00000000 00:00 0 ",
    "2000-4000 ---p 00000000 00:00 0 ",
    "4000-5000 ---p 00000000 00:00 0 ",
    "6000-7000 ---p 00000000 00:00 0 ",
    "7000-8000 ---p 00001000 fe:00 42 /usr/lib/libc.so.6",
  ].join("\n");
  expect(isReserved(maps, 0x2000n, 0x5000n)).toBe(true);
  expect(isReserved(maps, 0x1000n, 0x3000n)).toBe(false);
  expect(isReserved(maps, 0x2000n, 0x7000n)).toBe(false);
  expect(isReserved(maps, 0x6000n, 0x8000n)).toBe(false);
});

test("a request crosses threads with a long dependency chain and the identity of the argument buffer", () => {
  const access = { object: argumentBufferObject, address: i32(0), space: "constant", bytes: 4, align: 4 };
  const instructions = [{ kind: "load", type: "i32", access }];
  while (instructions.length < 50_000)
    instructions.push({ kind: "operation", type: "i32", opcode: "add", operands: [instructions.at(-1), i32(1)] });
  // A clone that started from the yield would recurse through the whole chain.
  const body = { yields: [instructions.at(-1)], instructions };
  const program = { procedure: { name: "k", parameters: [createBinding("i32")], body }, lanes: 1 };

  const restored = unpackProgram(structuredClone(packProgram(program))).procedure.body;
  expect(restored.instructions[0].access.object).toBe(argumentBufferObject);
  expect(restored.yields[0] === restored.instructions.at(-1)).toBe(true);
});
