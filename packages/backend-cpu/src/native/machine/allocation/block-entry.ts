/** Chooses what is in registers at the start of a block that has several predecessors. */
import { at } from "@ndrange/compiler";
import { farDistance } from "../liveness.ts";
import { type Block, getJumpArguments } from "../nodes.ts";
import { type RegisterClass, registerClasses, type VirtualRegister } from "../operands.ts";
import type { PressureAnalysis } from "./pressure.ts";
import { type AllocationContext, hasBit, type RegisterFiles, type RegisterState } from "./register-file.ts";

/** Factors on the cost of evicting a value that is next needed at or after a loop's back edge. */
const backEdgeWeights = { register: 2, memory: 1 / 1024 } as const;

/** A register state under construction. */
class StateBuilder {
  readonly state: RegisterState = new Map();
  private readonly occupied: Record<RegisterClass, number> = { general: 0, vector: 0, mask: 0 };
  private readonly context: AllocationContext;
  private readonly files: RegisterFiles;

  constructor(context: AllocationContext, files: RegisterFiles) {
    this.context = context;
    this.files = files;
  }

  /** Does nothing if `value` has a register already, or register `index` is occupied. */
  tryAssign(value: VirtualRegister, index: number | undefined, isStored = false): void {
    if (index === undefined || this.state.has(value) || hasBit(this.occupied[value.registerClass], index)) return;
    this.occupied[value.registerClass] |= 1 << index;
    this.state.set(value, { index, isStored });
  }

  tryAssignPreferred(value: VirtualRegister, isStored = false): void {
    const index = this.context.affinities.findPreferred(value, (candidate) => this.isFree(value, candidate));
    if (index >= 0) this.tryAssign(value, index, isStored);
  }

  tryAssignAny(value: VirtualRegister, isStored = false): void {
    const index = this.files[value.registerClass].allocatable.find((candidate) => this.isFree(value, candidate));
    this.tryAssign(value, index, isStored);
  }

  private isFree({ registerClass }: VirtualRegister, index: number): boolean {
    return !hasBit(this.occupied[registerClass], index);
  }
}

export interface BlockEntryContext extends AllocationContext {
  readonly files: RegisterFiles;
  readonly pressure: PressureAnalysis;
  /** Indexed by block. */
  readonly entryStates: readonly RegisterState[];
  readonly exitStates: readonly RegisterState[];
}

/** Follows the likeliest predecessor, so that a cold one restores whatever it changed. */
export function chooseJoinState(context: BlockEntryContext, block: Block): RegisterState {
  const { liveness, files, entryStates, exitStates } = context;
  const getState = ({ index }: Block): RegisterState => at(exitStates, index);
  const coldDepth = Math.min(...block.predecessors.map(({ scope }) => scope.coldDepth));
  // A predecessor that needs no moves and has no instructions costs no jump.
  const isEmpty = ({ instructions, scope }: Block): number =>
    Number(instructions.length === 0 && scope.endBlock - scope.firstBlock === 1);
  const hot = block.predecessors
    .filter(({ scope }) => scope.coldDepth === coldDepth)
    .sort((a, b) => isEmpty(b) - isEmpty(a));
  const loopState = block.scope.loop && entryStates[block.scope.loop.firstBlock];
  const start = liveness.getBlockStart(block.index);
  const builder = new StateBuilder(context, files);
  for (const [value, residence] of getState(at(hot, 0))) {
    const nextUse = liveness.getNextUse(value, start);
    // Dropping it would cost this path a store, or the loop's back edge a reload.
    const isWorthReloading = (!residence.isStored && nextUse - start < farDistance / 2) || loopState?.has(value);
    if (nextUse === Infinity || !(isWorthReloading || hot.every((block) => getState(block).has(value)))) continue;
    const isStored = block.predecessors.every((predecessor) => getState(predecessor).get(value)?.isStored ?? true);
    builder.tryAssign(value, residence.index, isStored);
  }
  const parameters = block.parameters
    .map((parameter, parameterIndex) => {
      const values = hot.map((predecessor) => at(getJumpArguments(predecessor), parameterIndex));
      const indices = hot.map((predecessor, index) => getState(predecessor).get(at(values, index))?.index);
      const isSpilled = indices.every((index) => index === undefined) && values.some(({ constant }) => !constant);
      return { parameter, indices, isSpilled, nextUse: liveness.getNextUse(parameter, start) };
    })
    .filter(({ isSpilled, nextUse }) => !isSpilled && nextUse < Infinity)
    .sort((a, b) => a.nextUse - b.nextUse);
  for (const rank of hot.keys())
    for (const { parameter, indices } of parameters) builder.tryAssign(parameter, indices[rank]);
  for (const { parameter } of parameters) builder.tryAssignPreferred(parameter);
  for (const { parameter } of parameters) builder.tryAssignAny(parameter);
  return builder.state;
}

/** Moves spills and reloads out of the loop: only values that can keep a register throughout it start in one. */
export function chooseLoopState(context: BlockEntryContext, header: Block): RegisterState {
  const { liveness, affinities, files, pressure, exitStates, evictionWeights } = context;
  const [preheader, latch] = [at(header.predecessors, 0), at(header.predecessors, 1)];
  const before = at(exitStates, preheader.index);
  const invariants = pressure.getInvariants(header.scope);
  const chosen = registerClasses.flatMap((registerClass) =>
    chooseLoopValues(context, header, registerClass, invariants),
  );
  const initialValues = new Map(
    header.parameters.map((parameter, index) => [parameter, at(getJumpArguments(preheader), index)]),
  );
  const builder = new StateBuilder(context, files);
  for (const value of chosen) builder.tryAssign(value, before.get(value)?.index, before.get(value)?.isStored);
  for (const value of chosen) builder.tryAssign(value, before.get(initialValues.get(value) ?? value)?.index);
  for (const value of chosen) builder.tryAssignPreferred(value, !initialValues.has(value));
  for (const value of chosen) builder.tryAssignAny(value, !initialValues.has(value));

  for (const [value, { index }] of builder.state) {
    affinities.setHome(value, index);
    if (!initialValues.has(value)) evictionWeights.set(value, backEdgeWeights.register);
  }
  for (const [parameterIndex, next] of getJumpArguments(latch).entries()) {
    const residence = builder.state.get(at(header.parameters, parameterIndex));
    evictionWeights.set(next, residence ? backEdgeWeights.register : backEdgeWeights.memory);
    if (residence) files[next.registerClass].reservations[residence.index] = liveness.getDefinition(next);
  }
  return builder.state;
}

/** In order of priority: the loop's parameters, the invariants that it uses, and the values that it does not use. */
function chooseLoopValues(
  { liveness, files, pressure, entryStates, exitStates }: BlockEntryContext,
  header: Block,
  registerClass: RegisterClass,
  allInvariants: readonly VirtualRegister[],
): VirtualRegister[] {
  const start = liveness.getBlockStart(header.index);
  const registerCount = files[registerClass].allocatable.length;
  const isCandidate = (value: VirtualRegister): boolean =>
    value.registerClass === registerClass && liveness.isLiveAfter(value, start);
  const sortByNextUse = (values: VirtualRegister[]): VirtualRegister[] =>
    values.sort((a, b) => liveness.getNextUse(a, start) - liveness.getNextUse(b, start));
  const { maximum, firstExcess, lastExcess } = pressure.getLoopPressure(header.scope, registerClass, registerCount);
  const parameters = sortByNextUse(header.parameters.filter(isCandidate));

  if (maximum > registerCount) {
    // A parameter in memory relieves the excess only if it, or its next value, is idle during some of it.
    const nextValues = getJumpArguments(at(header.predecessors, 1));
    const definitions = new Map(
      header.parameters.map((parameter, index) => [parameter, liveness.getDefinition(at(nextValues, index))]),
    );
    const idle = parameters.filter(
      (value) => liveness.getNextUse(value, start) > firstExcess || (definitions.get(value) as number) < lastExcess,
    );
    // One more register is for the parameter that is being updated.
    const spilled = new Set(idle.slice(-(maximum - registerCount + 1)));
    return parameters.filter((value) => !spilled.has(value)).slice(0, registerCount);
  }

  const invariants = allInvariants.filter(isCandidate);
  const spareCount = registerCount - maximum;
  if (invariants.length > spareCount) {
    const needsReload = invariants.slice(spareCount).some((value) => liveness.needsRegister(value));
    return [...parameters, ...invariants.slice(0, Math.max(0, spareCount - Number(needsReload)))];
  }
  const before = at(exitStates, at(header.predecessors, 0).index);
  const outerLoop = header.scope.parent?.loop;
  // The back edge of the outer loop would reload a constant that is dropped here.
  const outerState = outerLoop && entryStates[outerLoop.firstBlock];
  const unused = [...before.keys()].filter(
    (value) => isCandidate(value) && (!value.constant || outerState?.has(value)) && !invariants.includes(value),
  );
  return [...parameters, ...invariants, ...sortByNextUse(unused).slice(0, spareCount - invariants.length)];
}
