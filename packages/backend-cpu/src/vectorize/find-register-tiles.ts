/** Finds the loops that only accumulate products of loaded values, as in the inner loop of a tiled matrix product. */
import { at } from "@ndrange/compiler";
import type { Instruction, Load, Loop, Operation, Value } from "@ndrange/compiler/ir";
import { splitOffset } from "@ndrange/compiler/passes";
import type { Gang } from "./gang.ts";

export interface Accumulator {
  /** Its index among the loop's carried values. */
  readonly index: number;
  /** The multiply-adds of one iteration, in order. */
  readonly steps: readonly Operation[];
}

/**
 * Accumulators that multiply consecutive fields of each lane's struct by the same uniform values. The structs lie next
 * to each other, so the accumulators can stay in memory order, and their operands need no transposition. An accumulator
 * that has no such partners is a pack of one.
 */
export type Pack = readonly Accumulator[];

const fieldCounts = [2, 4, 8, 16];

/** The packs of all varying carried values, with those that load the same values adjacent. */
export function findRegisterTile(gang: Gang, loop: Loop): Pack[] | undefined {
  const { carried, head, tail } = loop;
  const isSimple =
    head.instructions.every((each) => each.kind === "operation" && gang.shapes(each)) &&
    head.yields.every((value) => (carried as readonly Value[]).includes(value)) &&
    tail.instructions.every((each) => each.kind === "operation" || (each.kind === "load" && !each.access.volatile));
  if (!isSimple) return undefined;
  const accumulators: Accumulator[] = [];
  for (const [index, value] of carried.entries()) {
    const steps = gang.shapes(value) ? [] : findSteps(gang, loop, index);
    if (!steps) return undefined;
    if (steps.length > 0) accumulators.push({ index, steps });
  }
  const ranks = new Map<Value | undefined, number>();
  const getRank = (value: Value | undefined): number => ranks.getOrInsert(value, ranks.size);
  const describeStep = (step: Operation): string | undefined => {
    const field = findField(gang, step);
    return (
      field && `${step.opcode} ${field.position} ${getRank(field.base)} ${getRank(step.operands[1 - field.position])}`
    );
  };
  const candidates = Map.groupBy(accumulators, ({ steps }) => {
    const descriptions = steps.map(describeStep);
    return descriptions.includes(undefined) ? undefined : descriptions.join();
  });
  const packs = [...candidates].flatMap(([key, members]) =>
    key ? splitIntoPacks(gang, members) : members.map((member) => [member]),
  );
  const getVaryingRank = (pack: Pack): number =>
    getRank(at(at(pack, 0).steps, 0).operands.find((each) => !gang.isUniform(each)));
  return [...Map.groupBy(packs, getVaryingRank).values()].flat();
}

/** The chain of multiply-adds from a carried value to its next value, if nothing else reads them. */
function findSteps(gang: Gang, loop: Loop, index: number): Operation[] | undefined {
  const steps: Operation[] = [];
  let current: Value = at(loop.carried, index);
  for (;;) {
    const users: readonly Instruction[] = gang.getUsers(current).filter((user) => user !== loop);
    const yieldCount = loop.tail.yields.filter((value) => value === current).length;
    if (current === loop.tail.yields[index])
      return users.length === 0 && yieldCount === 1 && steps.length > 0 ? steps : undefined;
    const [step] = users;
    if (users.length !== 1 || yieldCount > 0 || step?.kind !== "operation" || !/^(mad|fma)$/.test(step.opcode))
      return undefined;
    const isCheap = (factor: Value): boolean => factor.kind === "load" || gang.isUniform(factor);
    if (step.operands[2] !== current || !step.operands.slice(0, 2).every(isCheap)) return undefined;
    steps.push(step);
    current = step;
  }
}

interface Field {
  readonly load: Load;
  /** The index of `load` among the operands. */
  readonly position: number;
  readonly base: Value | undefined;
  readonly displacement: number;
  readonly fieldCount: number;
}

/** The factor of `step` that is a field of consecutive structs, if the other is uniform. */
export function findField(gang: Gang, { operands, type }: Operation): Field | undefined {
  const position = gang.isUniform(at(operands, 0)) ? 1 : 0;
  const load = at(operands, position);
  if (load.kind !== "load" || type !== "f32" || !gang.isUniform(at(operands, 1 - position))) return undefined;
  const distances = gang.findLaneDistances(load.access.address);
  const fieldCount = (distances?.[1] ?? 0) / 4;
  if (!fieldCounts.includes(fieldCount) || distances?.some((distance, lane) => distance !== 4 * fieldCount * lane))
    return undefined;
  return { load, position, fieldCount, ...splitOffset(load.access.address) };
}

/** `members` differ only in their fields' displacements. */
function splitIntoPacks(gang: Gang, members: readonly Accumulator[]): Pack[] {
  const getFields = ({ steps }: Accumulator): Field[] => steps.map((step) => findField(gang, step) as Field);
  const sorted = members.toSorted((a, b) => at(getFields(a), 0).displacement - at(getFields(b), 0).displacement);
  const packs: Pack[] = [];
  while (sorted.length > 0) {
    const firstFields = getFields(at(sorted, 0));
    const { fieldCount } = at(firstFields, 0);
    const isMember = (member: Accumulator, offset: number): boolean =>
      getFields(member).every(
        (field, step) =>
          field.fieldCount === fieldCount && field.displacement === at(firstFields, step).displacement + 4 * offset,
      );
    const isComplete = sorted.length >= fieldCount && sorted.slice(0, fieldCount).every(isMember);
    packs.push(sorted.splice(0, isComplete ? fieldCount : 1));
  }
  return packs;
}
