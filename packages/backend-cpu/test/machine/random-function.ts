/** Generates machine functions with every operand constraint, for a machine with very few registers. */
import * as fc from "fast-check";
import { MachineFunctionBuilder } from "../../src/native/machine/function-builder.ts";
import {
  defineRegister,
  generalType,
  getVectorType,
  maskType,
  useRegister,
} from "../../src/native/machine/operands.ts";

export const smallMachine = {
  allocatableRegisters: { general: [0, 1, 2, 3, 5, 6, 7], vector: [31, 0, 1, 2, 3, 4], mask: [1, 2, 3, 4, 5, 6] },
  parameterRegisters: [6, 2],
};

export const choices = fc.array(fc.noBias(fc.nat(5039)), { maxLength: 1500, size: "max" });

const effects = [
  ...Array(5).fill({ effect: "none" }),
  { effect: "read" },
  { effect: "write" },
  { effect: "write", trap: { outcome: true } },
];

const types = [generalType, generalType, getVectorType(32), getVectorType(32), getVectorType(8), maskType];

/** Each decision consumes one of `numbers`. After the last, all decisions are 0. */
export function generateFunction(numbers) {
  let cursor = 0;
  const drawBelow = (limit) => (numbers[cursor++] ?? 0) % limit;
  const pick = (list) => list[drawBelow(list.length)];
  const drawList = (limit, create) => Array.from({ length: drawBelow(limit + 1) }, create);

  const builder = new MachineFunctionBuilder([generalType, generalType]);
  const constants = types.map((type, index) => builder.createRegister(type, new Uint8Array(type.size).fill(index + 1)));
  let visible = [...constants, ...builder.block.parameters];

  const pickValue = ({ registerClass, size }) => {
    const values = visible.filter((value) => value.registerClass === registerClass && value.size >= size);
    return pick(drawBelow(2) ? values : values.slice(-3));
  };
  const pickArgument = (type) =>
    drawBelow(12) === 1 ? builder.createRegister(type, new Uint8Array(type.size), true) : pickValue(type);
  const drawUse = (type = pick(types)) => useRegister(pickValue(type), { allowsMemory: drawBelow(2) === 1 });
  const define = (type, constraints) => defineRegister(builder.createRegister(type), constraints);
  const operandForms = [
    (type) => [define(type), drawUse(type), drawUse()],
    (type) => [define(type)],
    (type) => [drawUse(type), drawUse(), drawUse()],
    (type) => [define(type, { tiedTo: [1] }), drawUse(type), drawUse(type)],
    (type) => [define(type, { tiedTo: [3, 1, 2] }), drawUse(type), drawUse(type), drawUse(type)],
    (type) => [define(type, { isEarlyClobber: true }), drawUse(type), define(type, { isEarlyClobber: true })],
    (type) => [define(type, { tiedTo: [1], isEarlyClobber: true }), drawUse(type), drawUse(type), define(type)],
    (type) => [define(type, { tiedTo: [2] }), define(type, { tiedTo: [3] }), drawUse(type), drawUse(type)],
    () => [
      define(generalType, { fixed: 0 }),
      define(generalType, { fixed: 2, isEarlyClobber: true }),
      useRegister(pickValue(generalType), { fixed: 0 }),
      drawUse(generalType),
    ],
    () => [
      define(generalType, { tiedTo: [1] }),
      drawUse(generalType),
      useRegister(pickValue(generalType), { fixed: 1 }),
    ],
    () => [define(generalType, { tiedTo: [1] }), useRegister(pickValue(generalType), { fixed: 0 }), drawUse()],
  ];

  function emitCondition(depth = 0) {
    if (depth > 1 || drawBelow(4) < 3)
      return builder.buildBranch({ opcode: "test", operands: [drawUse(), drawUse()], effect: "write" });
    const first = emitCondition(depth + 1);
    builder.joinEdges(first.whenTrue);
    const second = emitCondition(depth + 1);
    const edges = [second.whenTrue, [...first.whenFalse, ...second.whenFalse]];
    const [whenTrue, whenFalse] = drawBelow(2) ? edges : edges.reverse();
    return { whenTrue, whenFalse };
  }

  function emitRegion(depth, receivers) {
    const outer = [...visible];
    emitStatements(depth);
    const yields = receivers.map(pickArgument);
    visible = outer;
    return yields;
  }

  function emitIf(depth) {
    const results = drawList(8, () => builder.createRegister(pick(types)));
    const coldSide = drawBelow(4);
    const getSide = (side) => ({ isCold: coldSide === side, emit: () => emitRegion(depth + 1, results) });
    builder.buildIf(emitCondition(), getSide(1), getSide(2), results);
    visible.push(...results);
  }

  function emitLoop(depth) {
    const carried = drawList(20, () => builder.createRegister(pick(types)));
    builder.buildLoop({
      carried,
      initial: carried.map(pickArgument),
      emitHead() {
        visible.push(...carried);
        emitStatements(depth + 1);
        return emitCondition();
      },
      emitTail: () => emitRegion(depth + 1, carried),
    });
  }

  function emitStatements(depth) {
    for (let count = drawBelow(depth === 0 ? 60 : 12); count > 0; count--) {
      const kind = depth < 4 ? drawBelow(16) : 0;
      if (kind === 15) emitLoop(depth);
      else if (kind === 14) emitIf(depth);
      else {
        const operands = pick(operandForms)(pick(types));
        builder.block.instructions.push({ opcode: "op", operands, ...pick(effects) });
        visible.push(...operands.filter(({ role }) => role === "definition").map(({ register }) => register));
      }
    }
  }

  emitStatements(0);
  return builder.finish();
}
