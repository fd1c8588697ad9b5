/** Emits legal vector IR as a WebAssembly module. */
import { at } from "@ndrange/compiler";
import { type OutlinedRun, type OutlinePlan, planOutlining, type RegionItem } from "@ndrange/compiler/passes";
import { scratchHeader } from "../memory-map.ts";
import {
  type If,
  type Instruction,
  type Loop,
  parameterIndices,
  type Region,
  type Trap,
  type Value,
  type VectorFunction,
} from "../vector-ir/nodes.ts";
import { type LiveRange, VariablePool } from "./allocate-variables.ts";
import {
  atomicFence,
  beginBlock,
  type Code,
  call,
  encodeInt32,
  encodeMemoryOp,
  end,
  getLocal,
  jump,
  unreachable,
} from "./code.ts";
import type { EngineFeatures } from "./features.ts";
import { encodeFunction, encodeModule, getFunctionIndex } from "./module.ts";
import { Operands } from "./operands.ts";
import { outlinePolicy } from "./outline-policy.ts";
import { encodeLoop } from "./polling.ts";
import { selectBranch, selectValue } from "./select/index.ts";
import { selectStore } from "./select/memory.ts";

export interface EmittedModule {
  /** A module whose `run` has the parameters of `parameterIndices`. */
  readonly code: Uint8Array<ArrayBuffer>;
  /** Vector constants, which must be stored just below the address in the `constants` parameter. */
  readonly vectors: Uint8Array;
}

/** Throws a `WasmLimitError` if an engine could refuse the module. */
export function emitModule(legal: VectorFunction, features: EngineFeatures): EmittedModule {
  return new Emitter(legal, features).run();
}

/** Works from the last instruction to the first, as `Operands` requires. */
class Emitter {
  private readonly input: VectorFunction;
  private readonly features: EngineFeatures;
  private readonly operands: Operands;
  private readonly getItems: OutlinePlan<Instruction>;
  private readonly functions: { locals: VariablePool; body: Code }[] = [];
  private readonly elapsedCost: LiveRange | undefined;

  constructor(input: VectorFunction, features: EngineFeatures) {
    this.input = input;
    this.features = features;
    this.operands = new Operands(input, features.relaxedSimd);
    this.getItems = planOutlining(input, outlinePolicy);
    if (features.canSuspend) this.elapsedCost = this.operands.reserveVariable("i32", this.operands.entryLocals);
  }

  run(): EmittedModule {
    const { input, operands, functions, features } = this;
    const body = this.emitItems(this.getItems(input.body));
    if (this.elapsedCost && functions.length > 0) this.elapsedCost.pool = operands.globals;
    functions.push({ locals: operands.entryLocals, body: [operands.prologue, body] });
    operands.allocate();
    const module = {
      parameterCount: input.parameters.length,
      functions: functions.map(({ locals, body }) => encodeFunction(locals.types, body)),
      globals: operands.globals.types,
    };
    return { code: encodeModule(module, features), vectors: operands.constantPool.getBytes() };
  }

  private emitItems(items: readonly RegionItem<Instruction>[]): Code {
    const code: Code[] = [];
    for (let index = items.length - 1; index >= 0; index--) code.push(this.emitItem(at(items, index)));
    return code.reverse();
  }

  private emitItem(item: RegionItem<Instruction>): Code {
    const { operands } = this;
    switch (item.kind) {
      case "operation":
      case "load":
      case "atomic": {
        const hasEffect = item.kind === "atomic" || (item.kind === "load" && item.volatile);
        if (!hasEffect && !operands.isRead(item)) return [];
        const write = operands.write(item);
        return [selectValue(operands, item), write];
      }
      case "store":
        return selectStore(operands, item);
      case "fence":
        return atomicFence;
      case "trap":
        return this.emitTrap(item);
      case "if":
        return this.emitIf(item);
      case "loop":
        return this.emitLoop(item);
      case "outlined":
        return this.emitCall(item);
      default:
        throw new Error(`Internal error: ${item.kind} reached the WebAssembly emitter`);
    }
  }

  /** The callee receives the caller's own parameters. Other values that cross functions are in globals. */
  private emitCall({ items }: OutlinedRun<Instruction>): Code {
    const { operands } = this;
    const callerLocals = operands.locals;
    const locals = new VariablePool();
    operands.locals = locals;
    const body = this.emitItems(items);
    operands.locals = callerLocals;
    const position = this.functions.push({ locals, body }) - 1;
    return [this.input.parameters.map((_, index) => getLocal(index)), call(getFunctionIndex(position, this.features))];
  }

  /** A parallel copy, through the operand stack. */
  private emitCopies(targets: readonly Value[], sources: readonly Value[]): Code {
    const writes = targets.map((target) => this.operands.write(target));
    return [sources.map((source) => this.operands.read(source)), writes.reverse()];
  }

  private emitRegion(region: Region, receivers: readonly Value[]): Code {
    const copies = this.emitCopies(receivers, region.yields);
    return [this.emitItems(this.getItems(region)), copies];
  }

  private emitTrap({ condition, failure }: Trap): Code {
    const scratch = getLocal(parameterIndices.scratch);
    const report = encodeMemoryOp("i32.store", scratchHeader.failure, [scratch, encodeInt32(failure)]);
    const test = selectBranch(this.operands, condition, { outcome: false, labelDepth: 0, hint: "likely" });
    return [beginBlock, test, report, unreachable, end];
  }

  private emitIf({ condition, consequent, alternate, results }: If): Code {
    const hasAlternate = alternate.instructions.length + results.length > 0;
    const alternateCode = this.emitRegion(alternate, results);
    const consequentCode = this.emitRegion(consequent, results);
    const hint = consequent.isCold ? "likely" : alternate.isCold ? "unlikely" : undefined;
    const test = selectBranch(this.operands, condition, { outcome: false, labelDepth: 0, hint });
    if (!hasAlternate) return [beginBlock, test, consequentCode, end];
    return [beginBlock, beginBlock, test, consequentCode, jump(1), end, alternateCode, end];
  }

  private emitLoop({ carried, initial, head, condition, tail, results, pollCost }: Loop): Code {
    const { operands } = this;
    // The loop exits before its tail runs, so the variables of the head's yields still hold them afterwards.
    const exit = this.emitCopies(results, head.yields);
    operands.enterLoop();
    const tailCode = this.emitRegion(tail, carried);
    const test = selectBranch(operands, condition, { outcome: false, labelDepth: 1 });
    const headCode = this.emitItems(this.getItems(head));
    operands.leaveLoop();
    const entry = this.emitCopies(carried, initial);
    return [entry, encodeLoop([headCode, test, tailCode], pollCost, this.elapsedCost), exit];
  }
}
