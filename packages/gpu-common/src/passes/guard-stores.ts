/**
 * Implements bounds checks for a GPU, where a thread cannot trap: the rest of its group would wait for it at a barrier.
 * A failed check skips its write instead, and the thread reports its first failure in the launch's status word.
 */

import { argumentBufferObject, at, loadArgumentWord, slotOffsets } from "@ndrange/compiler";
import {
  type Access,
  type Atomic,
  Builder,
  type Check,
  contains,
  createConstant,
  hasBarrier,
  type Instruction,
  i32,
  type Loop,
  type MemoryObject,
  type Procedure,
  type Region,
  type Store,
  type Value,
  type Variable,
} from "@ndrange/compiler/ir";
import { analyzeGroupUniformity, checkStores, Rewriter, terminates } from "@ndrange/compiler/passes";
import type { AccessConstraints } from "../planning/access-constraints.ts";

/** The word in which a launch reports a failed check. */
export const statusMemory: MemoryObject = { name: "status", space: "global", size: 4, align: 4 };

export interface GuardedProcedure {
  readonly procedure: Procedure;
  /** A nonzero status word is the bitwise complement of an index into this list. */
  readonly failures: readonly Check["failure"][];
}

/** A check in the new procedure. */
interface Guard {
  readonly passes: Value;
  readonly status: Value;
}

/** Consecutive stores to one object share a branch, so that they can still become vector stores. */
const maxStoresPerBranch = 16;

export function guardStores(procedure: Procedure, constraints: AccessConstraints): GuardedProcedure {
  if (constraints.unprovedChecks.length + constraints.alignments.size === 0) return { procedure, failures: [] };
  const checked = checkStores(procedure);
  const guarder = new StoreGuarder(checked, constraints);
  return { procedure: guarder.run(checked), failures: guarder.failures };
}

class StoreGuarder extends Rewriter {
  readonly failures: Check["failure"][] = [];
  private readonly failureIndices = new Map<string, number>();
  private readonly procedure: Procedure;
  private readonly constraints: AccessConstraints;
  private readonly status: Variable = { name: "status", type: "i32" };
  private isUniform: ((value: Value) => boolean) | undefined;
  /** The checks of the next write. */
  private readonly nextGuards: Guard[] = [];
  /** The stores that have not been emitted yet, and their checks. */
  private readonly pendingStores: Store[] = [];
  private readonly pendingGuards: Guard[] = [];

  constructor(procedure: Procedure, constraints: AccessConstraints) {
    super();
    this.procedure = procedure;
    this.constraints = constraints;
  }

  protected override inlineRegion(region: Region): Value[] {
    const isBody = region === this.procedure.body;
    if (isBody) this.builder.set(this.status, i32(0));
    const yields = super.inlineRegion(region);
    this.flushAll();
    if (isBody) this.reportStatus();
    return yields;
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "check") {
      if (this.isUnproved(old)) this.addGuard(this.value(old.value), this.value(old.limit), old.failure);
    } else if (old.kind === "store") {
      this.addStore(old);
    } else if (old.kind === "atomic") {
      this.emitAtomic(old);
    } else {
      const isPure = old.kind === "operation" || (old.kind === "load" && old.access.object === argumentBufferObject);
      if (!isPure) this.flushAll();
      super.instruction(old);
    }
  }

  /** A loop may wait for the effect of a write that was skipped, so a thread that has failed leaves it. */
  protected override rewriteLoop(old: Loop): void {
    if (!this.mayWaitForSkippedWrite(old)) {
      super.rewriteLoop(old);
      return;
    }
    const builder = new Builder();
    const test = builder.buildRegion(() => [
      builder.op("and", old.condition, builder.op("eq", builder.get(this.status), i32(0))),
    ]);
    const head = { ...old.head, instructions: [...old.head.instructions, ...test.instructions] };
    super.rewriteLoop({ ...old, head, condition: at(test.yields, 0) });
  }

  private mayWaitForSkippedWrite(loop: Loop): boolean {
    if (terminates(loop) || hasBarrier(loop)) return false;
    if (!contains([loop], (instruction) => instruction.kind === "check" && this.isUnproved(instruction))) return false;
    // A uniform condition reads no writable memory.
    this.isUniform ??= analyzeGroupUniformity(this.procedure, false);
    return !this.isUniform(loop.condition);
  }

  private isUnproved({ failure }: Check): boolean {
    return this.constraints.unprovedChecks.includes(failure.message);
  }

  private addGuard(value: Value, limit: Value, failure: Check["failure"]): void {
    const key = JSON.stringify(failure);
    const index = this.failureIndices.getOrInsertComputed(key, () => this.failures.push(failure) - 1);
    this.nextGuards.push({ passes: this.builder.op("ult", value, limit), status: i32(~index) });
  }

  /** A misaligned write would be rounded down to a word that may start before its sub-buffer. */
  private addAlignmentGuard({ object, address, bytes, location }: Access): void {
    if (object?.slot === undefined || bytes <= (this.constraints.alignments.get(object.slot) ?? bytes)) return;
    const { builder } = this;
    const offset = builder.op("add", loadArgumentWord(builder, object.slot + slotOffsets.start), this.value(address));
    const message = `misaligned atomic or volatile access to ${object.space} memory '${object.name}'`;
    this.addGuard(builder.op("and", offset, i32(bytes - 1)), i32(1), { message, location });
  }

  private addStore(store: Store): void {
    const { object, volatile } = store.access;
    const isFull = this.pendingStores.length === maxStoresPerBranch;
    if (isFull || volatile || this.pendingStores[0]?.access.object !== object) this.flushStores();
    this.addAlignmentGuard(store.access);
    this.pendingGuards.push(...this.nextGuards.splice(0));
    this.pendingStores.push(store);
    if (volatile || this.pendingGuards.length === 0) this.flushStores();
  }

  private emitAtomic(old: Atomic): void {
    this.flushStores();
    this.addAlignmentGuard(old.access);
    const emit = (): Value[] => {
      super.instruction(old);
      return [this.value(old)];
    };
    this.bind([old], this.emitGuarded(this.nextGuards.splice(0), emit, [createConstant(old.type, 0)]));
  }

  private flushStores(): void {
    this.emitGuarded(this.pendingGuards.splice(0), () => {
      for (const store of this.pendingStores.splice(0)) super.instruction(store);
      return [];
    });
  }

  /** Also emits the checks that no write follows. */
  private flushAll(): void {
    this.flushStores();
    this.emitGuarded(this.nextGuards.splice(0), () => []);
  }

  /** Emits `emit` under the condition that all `guards` pass. Returns its results, or else `fallback`. */
  private emitGuarded(guards: readonly Guard[], emit: () => Value[], fallback: Value[] = []): readonly Value[] {
    if (guards.length === 0) return emit();
    const { builder } = this;
    const allPass = guards.map(({ passes }) => passes).reduce((all, passes) => builder.op("and", all, passes));
    return builder.buildIf(allPass, emit, () => {
      let first = at(guards, guards.length - 1).status;
      for (const { passes, status } of guards.toReversed()) first = builder.op("select", passes, first, status);
      const earlier = builder.get(this.status);
      builder.set(this.status, builder.op("select", builder.op("eq", earlier, i32(0)), first, earlier));
      return fallback;
    });
  }

  /** `umax` keeps the failure that comes first in the code, whatever the order of the threads. */
  private reportStatus(): void {
    const { builder } = this;
    const status = builder.get(this.status);
    const access: Access = { object: statusMemory, address: i32(0), space: "global", bytes: 4, align: 4 };
    builder.buildIf(builder.op("ne", status, i32(0)), () => void builder.buildAtomic("umax", "i32", access, [status]));
  }
}
