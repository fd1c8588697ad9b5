import { at } from "@ndrange/compiler";
import {
  type Barrier,
  hasBarrier,
  type If,
  type Instruction,
  type Loop,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import type { AccessEmitter } from "./accesses.ts";
import { IntegerProductSelector } from "./integer-products.ts";
import { formatOperation, type OperationOptions } from "./operations.ts";
import { getCType, type SourceWriter } from "./writer.ts";

/** Clang rejects more than 256 open braces, so a deeper branch is written with jumps. */
const maximumBlockDepth = 100;

export class StatementEmitter {
  private readonly writer: SourceWriter;
  private readonly accesses: AccessEmitter;
  private readonly products: IntegerProductSelector;
  private readonly options: OperationOptions;

  constructor(writer: SourceWriter, accesses: AccessEmitter, options: OperationOptions) {
    this.writer = writer;
    this.accesses = accesses;
    this.products = new IntegerProductSelector(writer, options.capabilities);
    this.options = options;
  }

  emitRegion(region: Region): void {
    for (const instruction of region.instructions) this.emitInstruction(instruction);
    this.products.forgetProducts();
  }

  private emitInstruction(instruction: Instruction): void {
    const { writer, accesses } = this;
    switch (instruction.kind) {
      case "operation":
        writer.define(
          instruction,
          this.products.formatOperation(instruction) ?? formatOperation(writer, instruction, this.options),
        );
        break;
      case "load":
        writer.define(instruction, accesses.emitLoad(instruction));
        break;
      case "store":
        accesses.emitStore(instruction);
        break;
      case "atomic":
        writer.define(instruction, accesses.emitAtomic(instruction));
        break;
      case "barrier":
        writer.writeLine(`barrier(${formatFenceFlags(instruction.fences)});`);
        break;
      case "fence":
        writer.writeLine(`mem_fence(${formatFenceFlags({ local: true, global: true })});`);
        break;
      case "if":
        this.emitBranch(instruction);
        break;
      case "loop":
        this.emitLoop(instruction);
        break;
      // The host has proved every check that remains.
      case "check":
      case "declare":
        break;
      default:
        throw new Error(`Internal error: a ${instruction.kind} instruction reached the OpenCL C emitter`);
    }
  }

  private emitBranch(branch: If): void {
    const { writer } = this;
    const { condition, consequent, alternate, results } = branch;
    const wasVolatile = writer.definesVolatile;
    // PoCL 7.1 may lose a value that is live across a conditional barrier, unless it is in memory.
    const isVolatile = wasVolatile || (this.options.capabilities.isPocl && hasBarrier(branch));
    for (const result of results) writer.define(result, "0");
    const emitSide = (region: Region): void => {
      writer.definesVolatile = isVolatile;
      this.emitRegion(region);
      this.assign(results, region.yields);
      writer.definesVolatile = wasVolatile;
    };
    if (writer.depth < maximumBlockDepth) {
      writer.writeBlock(`if (${writer.format(condition)})`, () => emitSide(consequent));
      if (alternate.instructions.length > 0 || results.length > 0) writer.writeBlock("else", () => emitSide(alternate));
      return;
    }
    const label = writer.createName();
    writer.writeLine(`if (!${writer.format(condition)}) goto ${label}_else;`);
    emitSide(consequent);
    writer.writeLine(`goto ${label}_end; ${label}_else:;`);
    emitSide(alternate);
    writer.writeLine(`${label}_end:;`);
  }

  private emitLoop({ carried, initial, head, condition, tail, results, unrollHint }: Loop): void {
    const { writer } = this;
    for (const result of results) writer.define(result, "0");
    for (const [index, value] of carried.entries()) writer.define(value, writer.format(at(initial, index)));
    if (unrollHint === 1) writer.writeLine("#pragma unroll 1");
    writer.writeBlock("for (;;)", () => {
      this.emitRegion(head);
      writer.writeBlock(`if (!${writer.format(condition)})`, () => {
        this.assign(results, head.yields);
        writer.writeLine("break;");
      });
      this.emitRegion(tail);
      this.assign(carried, tail.yields);
    });
  }

  /** A parallel assignment: a value that is also a target is copied first. */
  private assign(targets: readonly Value[], values: readonly Value[]): void {
    const { writer } = this;
    const overwritten = new Set(targets);
    const sources = values.map((value) =>
      overwritten.has(value) ? writer.declare(getCType(value.type), writer.format(value)) : writer.format(value),
    );
    for (const [index, target] of targets.entries())
      if (at(values, index).kind !== "undefined") writer.writeLine(`${writer.format(target)} = ${sources[index]};`);
  }
}

function formatFenceFlags({ global }: Barrier["fences"]): string {
  return global ? "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE" : "CLK_LOCAL_MEM_FENCE";
}
