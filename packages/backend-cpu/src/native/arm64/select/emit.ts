/** Builds machine instructions from steps that name virtual registers. */
import type { SelectionContext } from "../../machine/backend.ts";
import {
  type DefinitionConstraints,
  defineRegister,
  generalType,
  getVectorType,
  type Operand,
  type RegisterType,
  useRegister,
  type VirtualRegister,
} from "../../machine/operands.ts";
import type { Shape } from "../encoding/encoding.ts";
import type { FieldValue } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";
import type { Arm64Opcode, Step } from "../opcode.ts";

export type Context = SelectionContext<Arm64Opcode>;
export type Argument = FieldValue | VirtualRegister;
export type VirtualStep = Step<VirtualRegister>;

export const vectorType: RegisterType = getVectorType(16);

export const createStep = (opcode: string, shape: Shape, ...values: Argument[]): VirtualStep => ({
  encoding: getEncoding(opcode, shape),
  values,
});

/** Replaces the virtual registers of `step` by references to `operands`, to which it appends a use of each new one. */
export function bindStep({ encoding, values }: VirtualStep, operands: Operand[]): Step {
  const bindRegister = (register: VirtualRegister): number => {
    const index = operands.findIndex((operand) => operand.register === register);
    return index >= 0 ? index : operands.push(useRegister(register)) - 1;
  };
  return {
    encoding,
    values: values.map((value) => (typeof value === "object" ? { operandIndex: bindRegister(value) } : value)),
  };
}

/** Emits `steps` as one machine instruction. Registers that are not among `operands` are uses. */
export function emitSteps(context: Context, steps: readonly VirtualStep[], operands: Operand[] = []): void {
  context.emit({ steps: steps.map((step) => bindStep(step, operands)) }, operands);
}

/** Emits the steps that `createSteps` returns, which compute a new register of `type`. */
export function emitSequence(
  context: Context,
  type: RegisterType,
  createSteps: (result: VirtualRegister) => readonly VirtualStep[],
  constraints?: DefinitionConstraints,
): VirtualRegister {
  const result = context.createRegister(type);
  emitSteps(context, createSteps(result), [defineRegister(result, constraints)]);
  return result;
}

/** Emits one instruction whose first field is a new register of `type`. */
export function emitValue(
  context: Context,
  type: RegisterType,
  opcode: string,
  shape: Shape,
  ...values: Argument[]
): VirtualRegister {
  return emitSequence(context, type, (result) => [createStep(opcode, shape, result, ...values)]);
}

export const emitGeneral = (context: Context, opcode: string, shape: Shape, ...values: Argument[]): VirtualRegister =>
  emitValue(context, generalType, opcode, shape, ...values);

/** The result is a whole register. A smaller vector is computed in all lanes too, since the others are unspecified. */
export const emitVector = (context: Context, opcode: string, shape: Shape, ...values: Argument[]): VirtualRegister =>
  emitValue(context, vectorType, opcode, shape, ...values);

/** Emits one vector instruction whose first field is both an input, `destination`, and the result. */
export function emitUpdate(
  context: Context,
  opcode: string,
  shape: Shape,
  destination: VirtualRegister,
  ...values: Argument[]
): VirtualRegister {
  const result = context.createRegister(vectorType);
  const operands = [defineRegister(result, { tiedTo: [1] }), useRegister(destination)];
  emitSteps(context, [createStep(opcode, shape, result, ...values)], operands);
  return result;
}

/** A whole vector register with the bytes of `source`. Its other bytes are unspecified. */
export function widenRegister(context: Context, source: VirtualRegister): VirtualRegister {
  if (source.size === vectorType.size) return source;
  const result = context.createRegister(vectorType);
  emitSteps(context, [], [defineRegister(result, { tiedTo: [1] }), useRegister(source)]);
  return result;
}

/** Each bit from `whenSet` or `whenClear`. One of three instructions overwrites whichever operand is dead. */
export function emitBitSelect(
  context: Context,
  mask: VirtualRegister,
  whenSet: VirtualRegister,
  whenClear: VirtualRegister,
): VirtualRegister {
  const result = context.createRegister(vectorType);
  const operands = [
    defineRegister(result, { tiedTo: [3, 2, 1] }),
    ...[mask, whenSet, whenClear].map((input) => useRegister(input)),
  ];
  const createForm = (opcode: string, ...indices: number[]): Step[] => [
    { encoding: getEncoding(opcode, "16b"), values: [0, ...indices].map((operandIndex) => ({ operandIndex })) },
  ];
  const steps = createForm("bsl", 2, 3);
  const stepsByTiedOperand = new Map([
    [1, steps],
    [2, createForm("bif", 3, 1)],
    [3, createForm("bit", 2, 1)],
  ]);
  context.emit({ steps, stepsByTiedOperand }, operands);
  return result;
}

/** A vector constant whose byte `k` is `getByte(k)`. */
export function getByteVector(context: Context, getByte: (index: number) => number): VirtualRegister {
  return context.getConstant(
    vectorType,
    Uint8Array.from({ length: vectorType.size }, (_, index) => getByte(index)),
  );
}

/** A general-purpose register that holds the unsigned `value`. */
export function getGeneralConstant(context: Context, value: number): VirtualRegister {
  return context.getConstant(generalType, new Uint8Array(BigUint64Array.of(BigInt(value)).buffer));
}
