/**
 * From Volta on, NVIDIA's integer ALU and its multiplier each take a warp's instruction every second cycle. A hash's
 * rounds fill the ALU and leave the multiplier idle, so their sums run faster as `a * one + b`, with an opaque `one`.
 */
import { type Instruction, type Operation, type Procedure, type Value, walk } from "@ndrange/compiler/ir";
import type { DriverCapabilities } from "../target.ts";

const minimumComputeCapability = 70;
const minimumBitwiseCount = 256;
/** One instruction does up to two logical operations, so the ALU is the limit only above this ratio. */
const minimumBitwiseRatio = 1.5;

const isBitwise = (value: Instruction | Value): boolean =>
  value.kind === "operation" && value.type === "i32" && /^(and|or|xor|rotl|ushr|sshr)$/.test(value.opcode);

/** The additions to emit as multiply-adds. The driver moves other sums of two terms itself. */
export function selectMultiplyAdds({ body }: Procedure, { computeCapability = 0 }: DriverCapabilities): Set<Operation> {
  const selected = new Set<Operation>();
  if (computeCapability < minimumComputeCapability) return selected;
  const hashSums = new Set<Value>();
  let [bitwiseCount, arithmeticCount] = [0, 0];
  walk(body.instructions, (instruction) => {
    if (instruction.kind !== "operation") return;
    if (isBitwise(instruction)) bitwiseCount++;
    else arithmeticCount++;
    const { opcode, type, operands } = instruction;
    if (opcode !== "add" || type !== "i32") return;
    const extendsSum = operands.some((operand) => hashSums.has(operand));
    if (extendsSum || operands.some(isBitwise)) hashSums.add(instruction);
    if (extendsSum) selected.add(instruction);
  });
  const isAluBound = bitwiseCount >= Math.max(minimumBitwiseCount, minimumBitwiseRatio * arithmeticCount);
  return isAluBound ? selected : new Set();
}
