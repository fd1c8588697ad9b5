import { expect, test } from "vitest";
import { control, controlAddress, scratchHeader } from "../../../src/memory-map.ts";
import { getEncoding } from "../../../src/native/arm64/encoding/table.ts";
import { neonBackend } from "../../../src/native/arm64/index.ts";
import { getElementSize, getType, i32Type } from "../../../src/vector-ir/types.ts";
import { evaluateLane } from "./reference.ts";
import { createRandomSource, describeOnEmulator, runProgram, scratchAddress } from "./test-program.ts";

/** A backend that encodes each fence as `size` bytes of no-ops, which is quicker than generating that much real code. */
function createPaddingBackend(size) {
  const steps = new Array(size / 4).fill({ encoding: getEncoding("nop", "x"), values: [] });
  return { ...neonBackend, selectFence: (context) => context.emit({ steps }, []) };
}

describeOnEmulator("NEON functions", () => {
  test.each(["i32", "i64"])("atomics on %s", (element) => {
    const type = getType(element);
    runProgram((program) => {
      const random = createRandomSource(1);
      const expectAtomic = (opcode, old, operands, updated) => {
        const { offset, address } = program.allocate(type, [old]);
        const inputs = operands.map((operand) => program.load(type, [operand]));
        const result = program.builder.append({ kind: "atomic", type, opcode, address, operands: inputs });
        program.expectValue(`result of ${opcode}`, result, [old]);
        program.expectMemory(`memory after ${opcode}`, type, offset, [updated]);
      };
      for (let count = 0; count < 10; count++) {
        const [old, operand, replacement] = random.getLanes(getType(element, 4));
        for (const opcode of ["add", "sub", "and", "or", "xor", "smin", "smax", "umin", "umax"])
          expectAtomic(opcode, old, [operand], evaluateLane(opcode, type, [old, operand]));
        expectAtomic("load", old, [], old);
        expectAtomic("exchange", old, [operand], operand);
        expectAtomic("compareExchange", old, [old, replacement], replacement);
        expectAtomic("compareExchange", old, [operand, replacement], old === operand ? replacement : old);
        program.builder.append({ kind: "fence" });
      }
    });
  });

  test.each(["i8", "i16", "i32", "i64", "f32", "f64"])("gathers, scatters and broadcasts of %s", (element) => {
    const memoryType = getType(element, 16);
    const bytes = getElementSize(memoryType);
    const type = bytes < 4 ? getType("i32", 16) : memoryType;
    runProgram((program) => {
      const { builder } = program;
      const lanes = Array.from({ length: 16 }, (_, lane) => 7 * lane + 1);
      const permute = (lane) => (5 * lane + 3) % 16;
      const offsets = program.load(
        getType("i32", 16),
        lanes.map((_, lane) => permute(lane) * bytes),
      );
      const spreadAddress = (address) => ({
        ...address,
        base: builder.apply("add", builder.splat(address.base, 16), offsets),
        stride: 0,
      });
      for (let count = 0; count < 8; count++) {
        const source = program.allocate(memoryType, lanes).address;
        const value = builder.append({ kind: "load", type, address: spreadAddress(source), bytes });
        program.expectValue(
          "gather",
          value,
          lanes.map((_, lane) => lanes[permute(lane)]),
        );
        const { offset, address } = program.allocate(memoryType, new Array(16).fill(0));
        builder.append({ kind: "store", value, address: spreadAddress(address), bytes });
        program.expectMemory("scatter", memoryType, offset, lanes);
        const broadcast = builder.append({ kind: "load", type, address: { ...source, stride: 0 }, bytes });
        program.expectValue("broadcast", broadcast, new Array(16).fill(lanes[0]));
      }
    });
  });

  test("spills beyond the range of every load's offset field", () => {
    runProgram((program) => {
      const random = createRandomSource(2);
      const types = [...new Array(13).fill(getType("i32", 4)), getType("f32"), getType("f64"), getType("i64")];
      const inputs = Array.from({ length: 5400 }, (_, index) => {
        const type = types[index % types.length];
        const lanes = random.getLanes(type);
        return { lanes, value: program.load(type, lanes) };
      });
      for (const { value, lanes } of inputs) program.expectValue("spilled", value, lanes);
    });
  });

  test.each([4, 2 ** 15, 2 ** 20])("jumps and constants across %i bytes", (size) => {
    const { status, memory, code } = runProgram((program) => {
      const { builder } = program;
      const constantLanes = [1, 0x12345678, -3, 4];
      program.expectValue(
        "pooled",
        builder.getConstant(getType("i32", 4), (lane) => constantLanes[lane]),
        constantLanes,
      );
      const [sum] = builder.buildLoop({
        initial: [builder.getInt32(0), builder.getInt32(0)],
        emitHead: ([index, partial]) => ({
          condition: builder.compare("slt", index, 5),
          yields: [partial],
          emitTail() {
            const isOdd = builder.compare("ne", builder.apply("and", index, 1), 0);
            const emitOdd = () => {
              builder.append({ kind: "fence" });
              return [builder.apply("add", partial, 100)];
            };
            return [
              builder.apply("add", index, 1),
              ...builder.buildIf(isOdd, emitOdd, () => [builder.apply("add", partial, 1)]),
            ];
          },
        }),
      });
      program.expectValue("sum", sum, [203]);
      builder.append({ kind: "trap", condition: builder.compare("eq", sum, 0), failure: 1 });
      builder.append({ kind: "trap", condition: builder.compare("ne", sum, 0), failure: 2 });
      builder.append({ kind: "fence" });
    }, createPaddingBackend(size));
    expect(code.length).toBeGreaterThan(2 * size);
    expect([status, memory.readInt32LE(scratchAddress + scratchHeader.failure)]).toEqual([1, 2]);
  });

  test.each([0, 1])("a loop's poll returns status %i if the stop word is that", (stopWord) => {
    const { status } = runProgram((program) => {
      const { builder } = program;
      program.memory[controlAddress + 4 * control.stop] = stopWord;
      const [count] = builder.buildLoop({
        initial: [program.load(i32Type, [0])],
        pollCost: 1,
        emitHead: ([index]) => ({
          condition: builder.compare("slt", index, 3),
          yields: [index],
          emitTail: () => [builder.apply("add", index, 1)],
        }),
      });
      if (!stopWord) program.expectValue("count", count, [3]);
    });
    expect(status).toBe(stopWord);
  });
});
