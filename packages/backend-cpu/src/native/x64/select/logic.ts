/** Bitwise logic on vectors, and the patterns that it forms: rotations and ternary logic. */
import { at } from "@ndrange/compiler";
import { getConstantCount } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import { type DestructiveInstruction, getVectorLength, type SimpleInstruction, type X64Builder } from "./builder.ts";

/** Matches a rotation that is written as two shifts. `count` is to the left. */
export function matchRotation({ opcode, type, operands }: Operation): { value: Value; count: number } | undefined {
  if (opcode !== "or" && opcode !== "xor" && opcode !== "add") return undefined;
  const left = operands.find((operand) => isOperation(operand, "shl"));
  const right = operands.find((operand) => isOperation(operand, "ushr"));
  const value = left?.operands[0];
  if (!value || value !== right?.operands[0]) return undefined;
  const count = getConstantCount(value, left.operands[1]) ?? 0;
  const bitCount = 8 * getElementSize(type);
  return bitCount >= 32 && getConstantCount(value, right.operands[1]) === bitCount - count
    ? { value, count }
    : undefined;
}

/** A subtree of logic operations, by its inputs. */
interface Cut {
  readonly inputs: readonly Value[];
  readonly operationCount: number;
}

const maximumCutDepth = 3;
const logicOpcodes: ReadonlySet<string> = new Set(["and", "or", "xor", "not"]);

/** Every subtree at `operation` that has at most three inputs. */
function enumerateCuts(builder: X64Builder, { operands }: Operation, depth: number): Cut[] {
  const [left = [], right = [{ inputs: [], operationCount: 0 }]] = operands.map((operand): Cut[] => {
    const isInterior =
      depth < maximumCutDepth &&
      operand.kind === "operation" &&
      logicOpcodes.has(operand.opcode) &&
      builder.context.canAbsorb(operand) &&
      !matchRotation(operand);
    return [
      { inputs: [operand], operationCount: 0 },
      ...(isInterior ? enumerateCuts(builder, operand, depth + 1) : []),
    ];
  });
  const cuts: Cut[] = [];
  for (const a of left) {
    for (const b of right) {
      const inputs = [...a.inputs, ...b.inputs.filter((input) => !a.inputs.includes(input))];
      if (inputs.length <= 3) cuts.push({ inputs, operationCount: 1 + a.operationCount + b.operationCount });
    }
  }
  return cuts;
}

/** The columns of `vpternlog`'s truth table, for its three operands. */
const truthColumns = [0xf0, 0xcc, 0xaa];

function computeTruthTable(value: Value, inputs: readonly Value[]): number {
  const column = truthColumns[inputs.indexOf(value)];
  if (column !== undefined) return column;
  const { opcode, operands } = value as Operation;
  const [a = 0, b = 0] = operands.map((operand) => computeTruthTable(operand, inputs));
  return opcode === "and" ? a & b : opcode === "or" ? a | b : opcode === "xor" ? a ^ b : a ^ 0xff;
}

export function describeLogic(builder: X64Builder, operation: Operation): SimpleInstruction | DestructiveInstruction {
  const { opcode, operands } = operation;
  const [a, b = a] = operands as [Value, Value?];
  const suffix = getElementSize(operation.type) === 8 ? "q" : "d";
  const [size, type] = [getVectorLength(operation.type), builder.context.getRegisterType(operation.type)];
  const negated = opcode === "and" ? operands.find((operand) => isOperation(operand, "not")) : undefined;
  if (builder.hasAvx512) {
    const cut = enumerateCuts(builder, operation, 1).reduce((best, next) =>
      next.operationCount > best.operationCount ? next : best,
    );
    if (cut.operationCount > (negated && cut.inputs.length === 2 ? 2 : 1)) {
      // An input that is repeated to fill the three operands is not folded.
      const values = [0, 1, 2].map((position) => cut.inputs[position] ?? at(cut.inputs, 0));
      return {
        type,
        size,
        inputs: cut.inputs.length === 3 ? values : values.map((value) => builder.getRegister(value)),
        getForm(order) {
          const ordered = order.map((position) => at(values, position));
          return { name: `vpternlog${suffix}`, immediate: computeTruthTable(operation, ordered) };
        },
      };
    }
  }
  if (negated)
    return { name: `vpandn${suffix}`, size, type, sources: [at(negated.operands, 0), negated === a ? b : a] };
  const sources = opcode === "not" ? [a, builder.getConstant(operation.type, -1)] : operands;
  return { name: `vp${opcode === "not" ? "xor" : opcode}${suffix}`, size, type, sources, isCommutative: true };
}
