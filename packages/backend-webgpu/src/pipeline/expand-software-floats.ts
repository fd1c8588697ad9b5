import { at, type CompiledKernel } from "@ndrange/compiler";
import {
  contains,
  countInstructions,
  type Instruction,
  type Opcode,
  type Operation,
  type Procedure,
  type Value,
} from "@ndrange/compiler/ir";
import { inlineCalls, isDoubleArithmetic, isFma, Rewriter } from "@ndrange/compiler/passes";

/** A larger routine becomes a WGSL function. */
const maximumInlinedSize = 8;
const conversions: readonly Opcode[] = ["stof", "utof", "ftos", "ftou"];

const routines = new WeakMap<Procedure, Procedure>();

function isSoftwareOperation(instruction: Instruction): instruction is Operation {
  if (instruction.kind !== "operation") return false;
  const { opcode, type, operands } = instruction;
  if (opcode === "bitcast" || opcode === "select") return false;
  return opcode === "fma" || type === "f64" || at(operands, 0).type === "f64";
}

/** Whether `procedure` has arithmetic that `expandSoftwareFloats` turns into large routines. */
export function hasSoftwareArithmetic({ body }: Procedure, fusesMultiplyAdd: boolean): boolean {
  return contains(body.instructions, (each) => isDoubleArithmetic(each) || (isFma(each) && !fusesMultiplyAdd));
}

/**
 * Turns `fma`, and each operation on an `f64`, into a call of the compiler's library/soft-float. An `f64` is then only
 * copied and reinterpreted. `fusesMultiplyAdd` is true if the driver is known to round WGSL's `fma` once.
 */
export function expandSoftwareFloats(
  procedure: Procedure,
  kernel: CompiledKernel,
  fusesMultiplyAdd: boolean,
): Procedure {
  if (!contains(procedure.body.instructions, isSoftwareOperation)) return procedure;
  return new Expander(kernel, fusesMultiplyAdd).run(procedure);
}

class Expander extends Rewriter {
  private readonly kernel: CompiledKernel;
  private readonly fusesMultiplyAdd: boolean;

  constructor(kernel: CompiledKernel, fusesMultiplyAdd: boolean) {
    super();
    this.kernel = kernel;
    this.fusesMultiplyAdd = fusesMultiplyAdd;
  }

  protected override instruction(old: Instruction): void {
    if (isSoftwareOperation(old)) this.values.set(old, this.expandOperation(old));
    else super.instruction(old);
  }

  private expandOperation({ opcode, type, operands: oldOperands }: Operation): Value {
    const operands = this.mapValues(oldOperands);
    const first = at(operands, 0);
    if (conversions.includes(opcode))
      return this.emitCall(`__soft_${opcode}_${type === "f64" ? first.type : type}`, operands);
    switch (opcode) {
      // A driver's optimizer preserves the value of integer code.
      case "fence":
        return first;
      case "fsub":
        return this.emitCall("__soft_fadd", [first, this.emitCall("__soft_fneg", operands.slice(1))]);
      case "fconvert":
        return this.emitCall(`__soft_fconvert_${first.type}`, operands);
      // One fused operation costs less than a product and a sum.
      case "mad":
      case "fma":
        return this.emitCall(type === "f32" && this.fusesMultiplyAdd ? "__fused_fma" : `__soft_fma_${type}`, operands);
      default:
        return this.emitCall(`__soft_${opcode}`, operands);
    }
  }

  private emitCall(name: string, operands: readonly Value[]): Value {
    const routine = routines.getOrInsertComputed(this.kernel.getLibraryProcedure(name), (lowered) => {
      const inlined = inlineCalls(lowered);
      return { ...inlined, isOutlined: countInstructions(inlined.body.instructions) > maximumInlinedSize };
    });
    return at(this.builder.call(routine, operands), 0);
  }
}
