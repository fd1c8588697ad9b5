/** A machine instruction of this backend: a fixed sequence of A64 instructions whose registers are yet to be allocated. */
import { at } from "@ndrange/compiler";
import { type Encoding, formatInstruction } from "./encoding/encoding.ts";
import type { FieldValue } from "./encoding/fields.ts";

/** Stands for the register of the machine instruction's operand `operandIndex`. */
export interface OperandReference {
  readonly operandIndex: number;
}

/** One A64 instruction, with a value for each field. A register's number is a value too. */
export interface Step<Register = OperandReference> {
  readonly encoding: Encoding;
  readonly values: readonly (FieldValue | Register)[];
}

/** A conditional jump without its last field, the offset, and the jump that has the opposite condition. */
export interface Jump<Register = OperandReference> {
  readonly ifTrue: Step<Register>;
  readonly ifFalse: Step<Register>;
}

export interface Arm64Opcode {
  readonly steps: readonly Step[];
  /** Set for a `BranchTest`. It follows the steps. */
  readonly jump?: Jump;
  /** Set if the result may be tied to several operands: the steps for each of them, instead of `steps`. */
  readonly stepsByTiedOperand?: ReadonlyMap<number, readonly Step[]>;
}

/** `registers` has the register number of each operand. */
export function resolveValues({ values }: Step, registers: readonly number[]): FieldValue[] {
  return values.map((value) => (typeof value === "object" ? at(registers, value.operandIndex) : value));
}

/** Assembler syntax in which `$k` is operand `k`. */
export function formatOpcode({ steps, jump }: Arm64Opcode): string {
  const formatStep = ({ encoding, values }: Step): string =>
    formatInstruction(encoding, [
      ...values.map((value) => (typeof value === "object" ? `$${value.operandIndex}` : value)),
      "target",
    ]);
  return [...steps, ...(jump ? [jump.ifTrue] : [])].map(formatStep).join("; ") || "reinterpret";
}
