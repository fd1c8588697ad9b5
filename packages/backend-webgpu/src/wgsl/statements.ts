import { at } from "@ndrange/compiler";
import type { If, Instruction, Loop, Region, Value } from "@ndrange/compiler/ir";
import type { Vec4Accesses } from "@ndrange/compiler/passes";
import { PackedDotProductSelector } from "@ndrange/gpu-common";
import { AccessEmitter } from "./accesses.ts";
import type { FunctionWriter } from "./code.ts";
import { type CountedLoop, matchCountedLoop } from "./counted-loop.ts";
import { emitCall } from "./functions.ts";
import { formatOperation } from "./operations.ts";
import { formatPackedDotProduct } from "./packed-dot-products.ts";
import type { StorageLayout } from "./storage.ts";
import { formatSubGroupOperation } from "./sub-groups.ts";

/** Every value gets a `let` or `var` of its own, so WGSL's uniformity analysis follows the IR's. */
export class StatementEmitter {
  private readonly code: FunctionWriter;
  private readonly accesses: AccessEmitter;
  private readonly dotProducts = new PackedDotProductSelector();
  private readonly writesBuffers: boolean;

  constructor(code: FunctionWriter, layout: StorageLayout, vec4Accesses: Vec4Accesses) {
    this.code = code;
    this.accesses = new AccessEmitter(code, layout, vec4Accesses);
    this.writesBuffers = layout.bound.some(({ writable }) => writable);
  }

  emitRegion({ instructions }: Region): void {
    const { variablePool } = this.code;
    for (const instruction of instructions) {
      const { liveCount } = variablePool;
      this.emitInstruction(instruction);
      variablePool.releaseFrom(liveCount);
    }
  }

  private emitInstruction(instruction: Instruction): void {
    const { code, accesses } = this;
    switch (instruction.kind) {
      case "operation": {
        const product = this.dotProducts.selectSum(instruction);
        code.bind(
          instruction,
          code.define(product ? formatPackedDotProduct(code, product) : formatOperation(code, instruction)),
        );
        break;
      }
      case "load":
        code.bind(instruction, code.define(accesses.emitLoad(instruction)));
        break;
      case "atomic":
        code.bind(instruction, code.define(accesses.emitAtomic(instruction)));
        break;
      case "subGroup":
        code.bind(instruction, code.define(formatSubGroupOperation(code, instruction)));
        break;
      case "store":
        accesses.emitStore(instruction);
        break;
      case "call":
        emitCall(code, instruction);
        break;
      case "barrier":
        if (instruction.fences.global && this.writesBuffers) code.emitLine("storageBarrier();");
        code.emitLine("workgroupBarrier();");
        break;
      case "if":
        this.emitIf(instruction);
        break;
      case "loop":
        this.emitLoop(instruction);
        break;
      // The host proved any check that `guardStores` has left. WGSL has no fence apart from its barriers.
      case "fence":
      case "check":
      case "declare":
        break;
      default:
        throw new Error(`Internal error: a ${instruction.kind} instruction reached the WGSL emitter`);
    }
  }

  private emitIf({ condition, consequent, alternate, results }: If): void {
    const { code } = this;
    const variables = results.map(({ type }) => code.declareVariable(type));
    const createArmEmitter = (region: Region) => (): void => {
      this.emitRegion(region);
      this.assign(variables, region.yields);
    };
    code.emitBlock(`if (${code.formatValue(condition)})`, createArmEmitter(consequent));
    if (alternate.instructions.length + results.length > 0) code.emitBlock("else", createArmEmitter(alternate));
    this.bindCopies(results, variables);
  }

  private emitLoop(loop: Loop): void {
    const { code } = this;
    // A `for` declares a variable of its own.
    const counted = code.variablePool.isActive ? undefined : matchCountedLoop(code, loop);
    const state = loop.initial.map((value) => code.declareVariable(value.type, code.formatValue(value)));
    if (counted) this.emitCountedLoop(loop, counted, state);
    else this.emitGeneralLoop(loop, state);
  }

  private emitCountedLoop(loop: Loop, { header, index, counter, exact }: CountedLoop, state: readonly string[]): void {
    const { code } = this;
    code.emitBlock(header, () => {
      this.bindCopies(
        loop.carried,
        state.map((variable, i) => (loop.carried[i] === counter ? index : variable)),
      );
      this.emitRegion(loop.head);
      if (!exact) code.emitLine(`if (!${code.formatValue(loop.condition)}) { break; }`);
      this.emitRegion(loop.tail);
      this.assign(state, loop.tail.yields);
    });
    if (loop.results.length === 0) return;
    this.bindCopies(loop.carried, state);
    this.emitRegion(loop.head);
    this.bindCopies(
      loop.results,
      loop.head.yields.map((value) => code.formatValue(value)),
    );
  }

  private emitGeneralLoop(loop: Loop, state: readonly string[]): void {
    const { code } = this;
    const results = loop.results.map(({ type }) => code.declareVariable(type));
    code.emitBlock("loop", () => {
      this.bindCopies(loop.carried, state);
      this.emitRegion(loop.head);
      code.emitBlock(`if (!${code.formatValue(loop.condition)})`, () => {
        this.assign(results, loop.head.yields);
        code.emitLine("break;");
      });
      this.emitRegion(loop.tail);
      this.assign(state, loop.tail.yields);
    });
    this.bindCopies(loop.results, results);
  }

  /** Copies into `let`s, so that the variables can then be assigned one by one, even when they swap values. */
  private bindCopies(values: readonly Value[], expressions: readonly string[]): void {
    for (const [i, value] of values.entries()) this.code.bind(value, this.code.define(at(expressions, i)));
  }

  private assign(variables: readonly string[], values: readonly Value[]): void {
    for (const [i, value] of values.entries()) {
      if (value.kind !== "undefined") this.code.emitLine(`${variables[i]} = ${this.code.formatValue(value)};`);
    }
  }
}
