import { at, type CompiledKernel } from "@ndrange/compiler";
import {
  type Access,
  contains,
  createBinding,
  getInt32Constant,
  getOperands,
  getResults,
  type Instruction,
  i32,
  isLeaf,
  type Operation,
  type Procedure,
  type Value,
} from "@ndrange/compiler/ir";
import { inlineCalls, Rewriter } from "@ndrange/compiler/passes";

const isWide = ({ type }: Value): boolean => type === "i64" || type === "f64";
const touchesWide = (instruction: Instruction): boolean =>
  getOperands(instruction).some(isWide) ||
  getResults(instruction).some(isWide) ||
  (instruction.kind === "call" && contains(instruction.callee.body.instructions, touchesWide));

const splitFunctions = new WeakMap<Procedure, Procedure>();

/**
 * Turns each `i64`, and each `f64` that `expandSoftwareFloats` has left, into two `i32`s. Arithmetic becomes calls of
 * the compiler's library/int64.
 */
export function splitInt64(procedure: Procedure, kernel: CompiledKernel): Procedure {
  if (!contains(procedure.body.instructions, touchesWide)) return procedure;
  return new Splitter(kernel).run(procedure);
}

/** If a 16-bit half of a constant factor is zero or a power of two, the general multiplication folds to less. */
function isDenseConstant(word: Value): boolean {
  const constant = getInt32Constant(word) ?? 0;
  return [constant >>> 16, constant & 0xffff].every((half) => (half & (half - 1)) !== 0);
}

function splitFunction(callee: Procedure, kernel: CompiledKernel): Procedure {
  const parameters = callee.parameters.flatMap((parameter) =>
    isWide(parameter) ? [createBinding("i32"), createBinding("i32")] : parameter,
  );
  const split = { ...new Splitter(kernel).run(callee, parameters), parameters };
  return { ...inlineCalls(split), isOutlined: true };
}

/** In every list of values, a 64-bit one becomes its low word and then its high word. */
class Splitter extends Rewriter {
  private readonly kernel: CompiledKernel;
  private readonly pairs = new Map<Value, readonly Value[]>();

  constructor(kernel: CompiledKernel) {
    super();
    this.kernel = kernel;
  }

  protected override mapValues(old: readonly Value[]): Value[] {
    return old.flatMap((value) => (isWide(value) ? this.getWords(value) : this.value(value)));
  }

  protected override bind(old: readonly Value[], replacements: readonly Value[]): void {
    let next = 0;
    for (const value of old) {
      if (isWide(value)) this.pairs.set(value, [at(replacements, next++), at(replacements, next++)]);
      else this.values.set(value, at(replacements, next++));
    }
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "operation" && touchesWide(old)) {
      this.bind([old], this.splitOperation(old));
    } else if (old.kind === "call" && touchesWide(old)) {
      const callee = splitFunctions.getOrInsertComputed(old.callee, (each) => splitFunction(each, this.kernel));
      this.bind(old.results, this.builder.call(callee, this.mapValues(old.operands)));
    } else if (old.kind === "load" && isWide(old)) {
      const words = this.splitAccess(old.access).map((access) => this.builder.load("i32", access));
      this.bind([old], words);
    } else if (old.kind === "store" && isWide(old.value)) {
      const words = this.getWords(old.value);
      for (const [k, access] of this.splitAccess(old.access).entries()) this.builder.store(access, at(words, k));
    } else {
      super.instruction(old);
    }
  }

  private getWords(old: Value): readonly Value[] {
    if (old.kind === "constant") {
      const bits = old.type === "f64" ? Float64Array.of(Number(old.value)) : BigInt64Array.of(BigInt(old.value));
      return Array.from(new Int32Array(bits.buffer), i32);
    }
    if (isLeaf(old)) return [i32(0), i32(0)];
    const words = this.pairs.get(old);
    if (!words) throw new Error(`Internal error: a value (${old.kind}) is used before it is defined`);
    return words;
  }

  private splitAccess(old: Access): Access[] {
    const low: Access = { ...this.rewriteAccess(old), bytes: 4 };
    return [low, { ...low, address: this.builder.op("add", low.address, i32(4)), align: 4 }];
  }

  private splitOperation({ opcode, type, operands }: Operation): readonly Value[] {
    const { builder } = this;
    const words = this.mapValues(operands);
    const first = at(words, 0);
    switch (opcode) {
      case "trunc":
      case "bitcast":
        return words;
      case "zext":
        return [first, i32(0)];
      case "sext":
        return [first, builder.op("sshr", first, i32(31))];
      case "not":
        return words.map((word) => builder.op("not", word));
      case "and":
      case "or":
      case "xor":
        return [0, 1].map((k) => builder.op(opcode, at(words, k), at(words, k + 2)));
      case "select":
        return [1, 2].map((k) => builder.op("select", first, at(words, k), at(words, k + 2)));
      default: {
        const name = opcode === "mul" && isDenseConstant(at(words, 2)) ? "mul_constant" : opcode;
        const results = builder.call(this.kernel.getLibraryProcedure(`__int64_${name}`), words);
        return type === "bool" ? [builder.op("ne", at(results, 0), i32(0))] : results;
      }
    }
  }
}
