import { spillCosts } from "../costs.ts";
import type { Liveness } from "../liveness.ts";
import type { RegisterClass, RegisterLocation, VirtualRegister } from "../operands.ts";
import type { Affinities } from "./affinity.ts";
import type { SpillPlan } from "./spill-plan.ts";

export interface Residence {
  readonly index: number;
  /** Whether the value can be dropped without a store, because it is a constant or its spill slot is valid. */
  readonly isStored: boolean;
}

/** The values that are in registers. Every other live value is a constant, or is in its spill slot. */
export type RegisterState = Map<VirtualRegister, Residence>;

export const maximumRegisterCount = 32;

export const registerLocations: readonly RegisterLocation[] = Array.from(
  { length: maximumRegisterCount },
  (_, index) => ({ kind: "register", index }),
);

export const hasBit = (bits: number, index: number): boolean => ((bits >>> index) & 1) === 1;

/** What all register files of a function share. */
export interface AllocationContext {
  readonly liveness: Liveness;
  readonly affinities: Affinities;
  readonly plan: SpillPlan;
  /** Factors on the cost of evicting a value, because of the location that the next iteration expects it in. */
  readonly evictionWeights: Map<VirtualRegister, number>;
}

export type RegisterFiles = Readonly<Record<RegisterClass, RegisterFile>>;

/** The contents of one class of registers at the current position. A set of registers is a bit mask. */
export class RegisterFile {
  readonly allocatable: readonly number[];
  /** For each register, the position at which the next value of a loop's parameter will want it. */
  readonly reservations: Int32Array = new Int32Array(maximumRegisterCount);
  private readonly context: AllocationContext;
  private readonly values = new Array<VirtualRegister | undefined>(maximumRegisterCount).fill(undefined);
  private readonly nextUses = new Float64Array(maximumRegisterCount);
  private stored = 0;

  constructor(allocatable: readonly number[], context: AllocationContext) {
    this.allocatable = allocatable;
    this.context = context;
  }

  clear(): void {
    this.values.fill(undefined);
  }

  saveTo(state: RegisterState): void {
    for (const index of this.allocatable) {
      const value = this.values[index];
      if (value) state.set(value, { index, isStored: hasBit(this.stored, index) });
    }
  }

  getValue(index: number): VirtualRegister | undefined {
    return this.values[index];
  }

  /** The register that holds `value`, or -1. */
  find(value: VirtualRegister): number {
    return this.values.indexOf(value);
  }

  /** Records that register `index` holds `value` after `position`, unless it is dead there. */
  assign(index: number, value: VirtualRegister, isStored: boolean, position: number): void {
    this.values[index] = value;
    this.stored = isStored ? this.stored | (1 << index) : this.stored & ~(1 << index);
    this.advance(index, position);
  }

  /** Finds the next use of the value in register `index`, and frees the register if there is none. */
  advance(index: number, position: number): void {
    const nextUse = this.context.liveness.getNextUse(this.values[index] as VirtualRegister, position);
    this.nextUses[index] = nextUse;
    if (nextUse === Infinity) this.values[index] = undefined;
  }

  /** Frees a register outside `excluded` for `value`. `hint` is the choice if no affinity decides. */
  acquire(value: VirtualRegister, excluded: number, position: number, hint = -1): number {
    const free = this.findFree(value, excluded, position, hint);
    if (free >= 0) return free;
    const victim = this.findVictim(excluded, position);
    if (victim < 0) throw new Error(`Internal error: an instruction needs too many ${value.registerClass} registers`);
    this.evict(victim);
    return victim;
  }

  /** Moves the value in register `index` to a free register outside `excluded`, or else evicts it. */
  displace(index: number, excluded: number, position: number): void {
    const value = this.values[index] as VirtualRegister;
    const free = this.findFree(value, excluded, position, -1);
    if (free < 0) {
      this.evict(index);
      return;
    }
    this.context.plan.addCopy(value, free, index);
    this.values[index] = undefined;
    this.assign(free, value, hasBit(this.stored, index), position - 1);
  }

  private evict(index: number): void {
    if (!hasBit(this.stored, index)) this.context.plan.addEviction(this.values[index] as VirtualRegister, index);
    this.values[index] = undefined;
  }

  private findFree(value: VirtualRegister, excluded: number, position: number, hint: number): number {
    const { affinities, liveness } = this.context;
    const isFree = (index: number): boolean => !this.values[index] && !hasBit(excluded, index);
    const preferred = affinities.findPreferred(value, isFree);
    if (preferred >= 0) return preferred;
    const lastUse = liveness.getLastUse(value);
    const getConflict = (index: number): number => {
      const reservation = this.reservations[index] as number;
      return reservation < position ? 0 : reservation >= lastUse ? 1 : 2;
    };
    if (hint >= 0 && isFree(hint) && getConflict(hint) < 2) return hint;
    let best = -1;
    let bestConflict = Infinity;
    for (const index of this.allocatable) {
      if (!isFree(index)) continue;
      const conflict = getConflict(index);
      if (conflict === 0) return index;
      if (conflict < bestConflict) [best, bestConflict] = [index, conflict];
    }
    return best;
  }

  /** Belady's rule, weighted: the value whose next use is furthest for the cost of its store and reload. */
  private findVictim(excluded: number, position: number): number {
    const { liveness, evictionWeights } = this.context;
    let best = -1;
    let bestScore = -Infinity;
    for (const index of this.allocatable) {
      const value = this.values[index];
      if (!value || hasBit(excluded, index)) continue;
      const nextUse = this.nextUses[index] as number;
      const reloadCost = liveness.needsRegister(value) ? spillCosts.reload : spillCosts.memoryOperand;
      const cost = reloadCost + (hasBit(this.stored, index) ? 0 : spillCosts.store);
      const weight = nextUse >= liveness.getLastUse(value) ? (evictionWeights.get(value) ?? 1) : 1;
      const score = (nextUse - position) / (cost * weight);
      if (score > bestScore) [best, bestScore] = [index, score];
    }
    return best;
  }
}
