/** A two-address machine with few registers and a text encoding, so that no test here depends on a real backend. */
import { defineRegister, useRegister, useRegisterOrMemory } from "../../src/native/machine/operands.ts";
import { createBinding, VectorBuilder } from "../../src/vector-ir/builder.ts";
import { isComparison } from "../../src/vector-ir/opcodes.ts";
import { getType, i32Type } from "../../src/vector-ir/types.ts";

function emitValue(context, { type }, opcode, uses, constraints?) {
  const result = context.createRegister(context.getRegisterType(type));
  context.emit(opcode, [defineRegister(result, constraints), ...uses]);
  return result;
}

const useAddress = (context, { address }) => useRegister(context.getRegister(address.base));
const useValues = (context, values) => values.map((value) => useRegisterOrMemory(context.getRegister(value)));

export const toyBackend = {
  allocatableRegisters: { general: [0, 1, 2, 3, 4, 5], vector: [0, 1, 2, 3], mask: [] },
  parameterRegisters: [0, 1, 2, 3, 4],
  formatOpcode: (opcode) => opcode,
  formatRegister: (registerClass, index) => `${registerClass[0]}${index}`,

  selectOperation(context, operation) {
    const { opcode, operands } = operation;
    const load = opcode === "fadd" && context.getFoldableLoad(operands[1]);
    if (load) {
      const uses = [useRegister(context.getRegister(operands[0])), useAddress(context, load)];
      return emitValue(context, operation, `fadd.load+${load.address.displacement}`, uses);
    }
    const tiedTo = { fma: [3, 1, 2], add: [1, 2] }[opcode];
    return emitValue(context, operation, opcode, useValues(context, operands), { tiedTo });
  },
  selectLoad: (context, load) =>
    emitValue(context, load, `load+${load.address.displacement}`, [useAddress(context, load)]),
  selectStore(context, store) {
    const operands = [useAddress(context, store), useRegister(context.getRegister(store.value))];
    context.emit(`store+${store.address.displacement}`, operands);
  },
  selectBranch: (context, condition) =>
    isComparison(condition.opcode)
      ? { opcode: `jump.${condition.opcode}`, operands: useValues(context, condition.operands) }
      : { opcode: "jump.nonzero", operands: useValues(context, [condition]) },
};

export const vectorType = getType("f32", 4);

/** Builds a function from `emit`, which gets the builder, the parameters, and shorthands. */
export function buildFunction(emit) {
  const builder = new VectorBuilder();
  const parameters = Array.from({ length: 5 }, () => createBinding(i32Type));
  const getAddress = (displacement, base = parameters[0]) => ({ base, displacement, stride: 4 });
  const load = (...address) =>
    builder.append({ kind: "load", type: vectorType, address: getAddress(...address), bytes: 4 });
  const store = (value, ...address) =>
    builder.append({ kind: "store", value, address: getAddress(...address), bytes: 4 });
  /** Returns the final carried values. */
  const buildCountedLoop = (initial, emitBody, pollCost?) =>
    builder.buildLoop({
      initial: [parameters[3], ...initial],
      pollCost,
      emitHead: ([counter, ...carried]) => ({
        condition: builder.compare("slt", counter, parameters[4]),
        yields: carried,
        emitTail: () => [builder.apply("add", counter, 16), ...emitBody(carried, counter)],
      }),
    });
  const body = builder.buildRegion(() => {
    emit({ builder, parameters, load, store, buildCountedLoop });
    return [];
  });
  return { name: "test", parameters, body, failures: [] };
}
