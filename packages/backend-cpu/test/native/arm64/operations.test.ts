import { convertFloatToHalfBits, convertHalfToFloatBits } from "@ndrange/compiler/ir";
import { test } from "vitest";
import { isComparison, isDivision, isShift } from "../../../src/vector-ir/opcodes.ts";
import { formatType, getElementSize, getType, i32Type, isFloat } from "../../../src/vector-ir/types.ts";
import { convertLane, evaluateLane, getOperations } from "./reference.ts";
import { createRandomSource, describeOnEmulator, runProgram } from "./test-program.ts";

const createTypes = (elements, laneCounts) =>
  elements.flatMap((element) => laneCounts.map((lanes) => getType(element, lanes)));
const wideElements = ["i32", "i64", "f32", "f64"];
const vectorTypes = [...createTypes(["i8", "i16"], [4, 8, 16]), ...createTypes(wideElements, [2, 4])];
const allTypes = [...createTypes(wideElements, [1]), ...vectorTypes];
const nameTypes = (types) => types.map((type) => [formatType(type), type]);

/** Random expression trees, each with its value in every lane. Nested operations reach the selector's patterns. */
function createExpressionSource(program, random, type) {
  const { builder } = program;
  const operations = getOperations(type);
  const isAvailable = (opcode) =>
    (type.element === "i32" || !opcode.endsWith("mulhi")) &&
    (getElementSize(type) >= 4 || !(isDivision(opcode) || opcode === "ctz"));
  const opcodes = Object.keys(operations).filter(isAvailable);
  const [comparisons, arithmetic] = [opcodes.filter(isComparison), opcodes.filter((opcode) => !isComparison(opcode))];
  const absorbable = isFloat(type) ? ["fneg", "fmul"] : ["mul", "not", "and", "shl", "sshr", "ushr"];

  function createLeaf(leafType) {
    const lanes = random.getLanes(leafType);
    const kind = random.choose(["load", "load", "constant", "splat"]);
    if (kind === "load") return { name: "x", value: program.load(leafType, lanes), lanes };
    const scalarType = getElementSize(leafType) < 4 ? i32Type : getType(leafType.element);
    const value =
      kind === "constant"
        ? builder.getConstant(leafType, lanes[0])
        : builder.convert("splat", leafType, program.load(scalarType, [lanes[0]]));
    return { name: `${kind} ${lanes[0]}`, value, lanes: lanes.map(() => lanes[0]) };
  }

  function createOperation(opcode, depth) {
    const operands = Array.from({ length: operations[opcode].length }, (_, index) => {
      if (index === 1 && isShift(opcode) && type.lanes > 1 && random.getIndex(2)) return createLeaf(i32Type);
      const isNested = depth > 0 && random.getIndex(2);
      return isNested ? createOperation(random.choose(absorbable), depth - 1) : createLeaf(type);
    });
    const resultType = isComparison(opcode) ? getType("bool", type.lanes) : type;
    const getInputs = (lane) => operands.map(({ lanes }) => lanes[lane] ?? lanes[0]);
    return {
      name: `${opcode}(${operands.map(({ name }) => name).join(", ")})`,
      value: builder.build(
        opcode,
        resultType,
        operands.map(({ value }) => value),
      ),
      lanes: Array.from({ length: type.lanes }, (_, lane) => evaluateLane(opcode, type, getInputs(lane))),
    };
  }

  return { comparisons, arithmetic, createLeaf, createOperation };
}

describeOnEmulator("NEON operations", () => {
  test.each(nameTypes(allTypes))("arithmetic on %s", (_, type) => {
    runProgram((program) => {
      const { arithmetic, createOperation } = createExpressionSource(program, createRandomSource(1), type);
      for (const opcode of arithmetic)
        for (let count = 0; count < (/add|sub|and|or/.test(opcode) ? 24 : 8); count++) {
          const { name, value, lanes } = createOperation(opcode, 1);
          program.expectValue(name, value, lanes);
        }
    });
  });

  test.each(nameTypes(allTypes))("comparisons of %s as selections, values and branches", (_, type) => {
    runProgram((program) => {
      const { builder } = program;
      const { comparisons, createLeaf, createOperation } = createExpressionSource(program, createRandomSource(2), type);
      const expectCondition = (name, condition, isTrue) => {
        const [one, zero] = [builder.getInt32(1), builder.getInt32(0)];
        const [branched] = builder.buildIf(
          condition,
          () => [one],
          () => [zero],
        );
        program.expectValue(`if ${name}`, branched, [Number(isTrue)]);
        const materialized = builder.apply("xor", condition, builder.compare("eq", program.parameters[4], 1));
        program.expectValue(`not ${name}`, builder.select(materialized, one, zero), [Number(!isTrue)]);
      };
      for (const opcode of comparisons)
        for (let count = 0; count < (type.lanes === 1 ? 40 : 8); count++) {
          const { name, value, lanes } = createOperation(opcode, 1);
          const [a, b] = [createLeaf(type), createLeaf(type)];
          const selected = lanes.map((isSet, lane) => (isSet ? a : b).lanes[lane]);
          program.expectValue(`select ${name}`, builder.select(value, a.value, b.value), selected);
          if (type.lanes === 1) {
            expectCondition(name, value, lanes[0]);
            continue;
          }
          expectCondition(`any ${name}`, builder.testMask("anyLane", value), lanes.some(Boolean));
          expectCondition(`all ${name}`, builder.testMask("allLanes", value), lanes.every(Boolean));
          const bits = lanes.reduce((sum, isSet, lane) => sum | (isSet << lane), 0);
          program.expectValue(`bits ${name}`, builder.convert("maskToBits", i32Type, value), [bits]);
        }
    });
  });

  test.each(nameTypes(createTypes(["f32", "f64"], [1, 4])))(
    "fma on %s rounds once, with any factor negated",
    (_, type) => {
      runProgram((program) => {
        const { builder } = program;
        const epsilon = type.element === "f32" ? 2 ** -13 : 2 ** -30;
        const load = (value) => program.load(type, new Array(type.lanes).fill(value));
        const splat = (value) => builder.splat(program.load(getType(type.element), [value]), type.lanes);
        const negate = (value) => builder.apply("fneg", load(-value));
        const negateSplat = (value) => builder.apply("fneg", splat(-value));
        for (const createA of [load, splat, negate, negateSplat])
          for (const createB of [load, splat, negate]) {
            const sum = builder.apply("fma", createA(1 + epsilon), createB(1 - epsilon), load(-1));
            program.expectValue(`${createA.name} ${createB.name}`, sum, new Array(type.lanes).fill(-(epsilon ** 2)));
          }
      });
    },
  );

  test.each([1, 4, 16])("conversions of %i lanes", (laneCount) => {
    const integers = createTypes(laneCount === 1 ? ["i32", "i64"] : ["i8", "i16", "i32", "i64"], [laneCount]);
    const [words, floats] = [integers.slice(-2), createTypes(["f32", "f64"], [laneCount])];
    const listPairs = (opcodes, sources, results) =>
      opcodes.flatMap((opcode) => sources.flatMap((source) => results.map((type) => [opcode, source, type])));
    const isWidening = ([, source, type]) => getElementSize(source) < getElementSize(type);
    const isNarrowing = ([, source, type]) => getElementSize(source) > getElementSize(type);
    const conversions = [
      ...listPairs(["sext", "zext"], integers, integers).filter(isWidening),
      ...listPairs(["trunc"], integers, integers).filter(isNarrowing),
      ...listPairs(["stof", "utof"], words, floats),
      ...listPairs(["ftos", "ftou"], floats, words),
      ...listPairs(["fconvert"], floats, floats).filter(([, source, type]) => source !== type),
    ];
    runProgram((program) => {
      const random = createRandomSource(3);
      for (const [opcode, source, type] of conversions)
        for (let count = 0; count < 32 / laneCount; count++) {
          const lanes = random.getLanes(source);
          const value = program.builder.convert(opcode, type, program.load(source, lanes));
          const expected = lanes.map((lane) => convertLane(opcode, source, type, lane));
          program.expectValue(`${opcode} ${source.element} ${lanes} to ${type.element}`, value, expected);
        }
    });
  });

  test.each([1, 4, 16])("half conversions of %i lanes", (laneCount) => {
    const [halfType, wordType, floatType] = createTypes([laneCount === 1 ? "i32" : "i16", "i32", "f32"], [laneCount]);
    runProgram((program) => {
      const { builder } = program;
      for (let first = 0; first < 48; first += laneCount) {
        const halves = Array.from({ length: laneCount }, (_, lane) => (0x7c01 + (first + lane) * 0x555) & 0xffff);
        const widened = builder.convert("htof", floatType, program.load(halfType, halves));
        const floats = halves.map(convertHalfToFloatBits);
        program.expectValue(`htof ${halves}`, builder.convert("bitcast", wordType, widened), floats);
        const ties = floats.map((bits) => bits | 0x1000);
        const rounded = builder.convert(
          "ftoh",
          halfType,
          builder.convert("bitcast", floatType, program.load(wordType, ties)),
        );
        program.expectValue(`ftoh ${ties}`, rounded, ties.map(convertFloatToHalfBits));
      }
    });
  });

  test.each([
    ["i8", "i16"],
    ["i16", "i32"],
    ["i32", "i64"],
  ])("products of %s extended to %s", (narrowElement, wideElement) => {
    const [narrow, wide] = createTypes([narrowElement, wideElement], [16]);
    runProgram((program) => {
      const { builder } = program;
      const random = createRandomSource(4);
      const createFactor = (opcode) => {
        const lanes = random.getLanes(opcode === "constant" ? wide : narrow);
        if (opcode === "constant")
          return { value: builder.getConstant(wide, lanes[0]), lanes: lanes.map(() => lanes[0]) };
        const value = builder.convert(opcode, wide, program.load(narrow, lanes));
        return { value, lanes: lanes.map((lane) => convertLane(opcode, narrow, wide, lane)) };
      };
      for (let count = 0; count < 60; count++) {
        const opcodes = [0, 1].map(() => random.choose(["sext", "zext", "constant"]));
        const [a, b] = opcodes.map(createFactor);
        const expected = a.lanes.map((lane, index) => evaluateLane("mul", wide, [lane, b.lanes[index]]));
        program.expectValue(opcodes.join(" times "), builder.apply("mul", a.value, b.value), expected);
      }
    });
  });

  test.each(nameTypes(createTypes(["i8", "i16", "i32", "f64"], [16])))("shuffles of %s", (_, gangType) => {
    const type = getType(gangType.element, 16 / getElementSize(gangType));
    const count = type.lanes;
    runProgram((program) => {
      const random = createRandomSource(5);
      const lanes = Array.from({ length: 2 * count }, (_, lane) => 3 * lane + 1);
      const [a, b] = [program.load(type, lanes.slice(0, count)), program.load(type, lanes.slice(count))];
      const patterns = [0, 1, 2, 3, 7].flatMap((step) => [
        (lane) => lane + step,
        (lane) => 2 * lane + step,
        (lane) => lane ^ step,
        (lane) => (lane % 2) * count + (lane >> 1) + (step * count) / 2,
        (lane) => (lane % 2) * count + (lane & ~1) + step,
        (lane) => (lane === step ? count + 1 : lane),
        (lane) => lane + count * random.getIndex(2),
        (lane) => (random.getIndex(2) ? lane : count + random.getIndex(count)),
        () => step,
        () => random.getIndex(2 * count),
      ]);
      for (const getSource of patterns)
        for (const [swap, modulus] of [
          [0, 2 * count],
          [count, 2 * count],
          [0, count],
        ]) {
          const indices = Array.from({ length: count }, (_, lane) => (getSource(lane) ^ swap) % modulus);
          program.expectValue(
            `shuffle ${indices}`,
            program.builder.shuffle(a, b, indices),
            indices.map((index) => lanes[index]),
          );
        }
    });
  });

  test.each(nameTypes(vectorTypes))("lane insertion, extraction, slices and concatenation of %s", (_, type) => {
    runProgram((program) => {
      const { builder } = program;
      const random = createRandomSource(6);
      const [lanes, otherLanes] = [random.getLanes(type), random.getLanes(type)];
      const [vector, other] = [program.load(type, lanes), program.load(type, otherLanes)];
      program.expectValue("concat", builder.concat([vector, other]), [...lanes, ...otherLanes]);
      for (const [index, lane] of lanes.entries()) {
        const scalar = builder.extractLane(vector, index);
        const isNarrow = getElementSize(type) < 4;
        program.expectValue(`extract ${index}`, scalar, [isNarrow ? convertLane("zext", type, i32Type, lane) : lane]);
        program.expectValue(
          `splat ${index}`,
          builder.convert("splat", type, scalar),
          lanes.map(() => lane),
        );
        const start = index & ~1;
        program.expectValue(`slice ${start}`, builder.slice(vector, start, 2), lanes.slice(start, start + 2));
        if (isNarrow || type.lanes * getElementSize(type) < 16) continue;
        const destination = type.lanes - 1 - index;
        for (const source of [scalar, program.load(scalar.type, [lane]), builder.getConstant(scalar.type, lane)]) {
          const updated = builder.build("insertLane", type, [other, source], [destination]);
          program.expectValue(`insert ${source.kind} at ${destination}`, updated, otherLanes.with(destination, lane));
        }
      }
    });
  });

  test.each(nameTypes(allTypes))("constants of %s", (_, type) => {
    runProgram((program) => {
      const random = createRandomSource(7);
      for (let count = 0; count < 100; count++) {
        const lanes = random.getLanes(type);
        if (count % 10 !== 0) lanes.fill(lanes[0]);
        program.expectValue(
          "constant",
          program.builder.getConstant(type, (lane) => lanes[lane]),
          lanes,
        );
      }
    });
  });
});
