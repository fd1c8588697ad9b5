import { at } from "../arrays.ts";
import type {
  Access,
  Atomic,
  AtomicOpcode,
  Instruction,
  Location,
  Procedure,
  Region,
  Type,
  Value,
  Variable,
} from "./nodes.ts";
import { type Opcode, signatures } from "./opcodes.ts";
import { createBinding, i32 } from "./values.ts";

/** Emits a region's instructions and returns its yields, if any. */
// biome-ignore lint/suspicious/noConfusingVoidType: most regions yield nothing
export type RegionEmitter = () => readonly Value[] | void;

/** Appends instructions to the current region, with no folding. */
export class Builder {
  private instructions: Instruction[] = [];

  buildRegion(emit: RegionEmitter): Region {
    const outer = this.instructions;
    const instructions: Instruction[] = [];
    this.instructions = instructions;
    const yields = emit() ?? [];
    this.instructions = outer;
    return { instructions, yields };
  }

  append<T extends Instruction>(instruction: T): T {
    this.instructions.push(instruction);
    return instruction;
  }

  /** An operation whose type follows from its operands. */
  op(opcode: Opcode, ...operands: Value[]): Value {
    const { result } = signatures[opcode];
    if (typeof result !== "string") throw new Error(`${opcode} needs a result type`);
    return this.buildOperation(opcode, result === "same" ? at(operands, operands.length - 1).type : result, operands);
  }

  buildOperation(opcode: Opcode, type: Type, operands: readonly Value[]): Value {
    return this.append({ kind: "operation", type, opcode, operands });
  }

  load(type: Type, access: Access): Value {
    return this.append({ kind: "load", type, access });
  }

  store(access: Access, value: Value): void {
    this.append({ kind: "store", access, value });
  }

  buildAtomic(opcode: AtomicOpcode, type: Type, access: Access, operands: readonly Value[]): Atomic {
    return this.append({ kind: "atomic", type, opcode, access, operands });
  }

  get(variable: Variable): Value {
    return this.append({ kind: "get", type: variable.type, variable });
  }

  set(variable: Variable, value: Value): void {
    this.append({ kind: "set", variable, value });
  }

  call(callee: Procedure, operands: readonly Value[], location?: Location): readonly Value[] {
    const results = callee.body.yields.map((value) => createBinding(value.type));
    return this.append({ kind: "call", callee, operands, results, location }).results;
  }

  buildIf(
    condition: Value,
    emitConsequent: RegionEmitter,
    emitAlternate: RegionEmitter = () => [],
    location?: Location,
  ): readonly Value[] {
    const consequent = this.buildRegion(emitConsequent);
    const alternate = this.buildRegion(emitAlternate);
    const results = consequent.yields.map((value) => createBinding(value.type));
    return this.append({ kind: "if", condition, consequent, alternate, results, location }).results;
  }

  /** A loop that keeps its state in variables. `emitHead` returns the continue condition. */
  buildLoop(emitHead: () => Value, emitTail: () => void, location?: Location, unrollHint?: number): void {
    const { instructions, yields } = this.buildRegion(() => [emitHead()]);
    const tail = this.buildRegion(() => void emitTail());
    const head = { instructions, yields: [] };
    this.append({
      kind: "loop",
      carried: [],
      initial: [],
      head,
      condition: at(yields, 0),
      tail,
      results: [],
      unrollHint,
      location,
    });
  }

  /** A loop over `start <= index < end`, with a signed comparison. */
  buildCountedLoop(start: Value, end: Value, emit: (index: Value) => void): void {
    const index = createBinding("i32");
    const { instructions, yields } = this.buildRegion(() => [this.op("slt", index, end)]);
    const tail = this.buildRegion(() => {
      emit(index);
      return [this.op("add", index, i32(1))];
    });
    const head = { instructions, yields: [] };
    this.append({
      kind: "loop",
      carried: [index],
      initial: [start],
      head,
      condition: at(yields, 0),
      tail,
      results: [],
    });
  }
}
