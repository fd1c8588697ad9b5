/** Recognizes an innermost loop whose consecutive iterations can run in lock step, with mostly contiguous accesses. */
import { at } from "@ndrange/compiler";
import {
  type Access,
  getAccess,
  type Instruction,
  type Loop,
  type Opcode,
  type Operation,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import { mayShareBytes, splitOffset } from "@ndrange/compiler/passes";
import { computeDifference, type Dependence, findDependences, type StridedAccess } from "./dependences.ts";
import { matchRecurrence, type Recurrence } from "./recurrences.ts";
import { matchReduction } from "./reductions.ts";
import { analyzeStrides, maximumStride } from "./strides.ts";

export interface ParallelLoop {
  readonly kind: "parallel";
  /** The condition: an ordered comparison of an ascending index with a loop-invariant bound. */
  readonly test: Operation;
  /** The power of two that each iteration adds to that index. */
  readonly indexStep: number;
  /** An estimate, which is NaN unless the index starts at a constant distance from its bound. */
  readonly tripCount: number;
  /** The constant that each iteration adds to these carried values. */
  readonly steps: ReadonlyMap<Value, number>;
  /** The operation that accumulates each of these. */
  readonly reductions: ReadonlyMap<Value, Opcode>;
  /** The other carried values. */
  readonly recurrences: ReadonlyMap<Value, Recurrence>;
  /** The iterations are parallel only if a test rules out each of these. */
  readonly dependences: readonly Dependence[];
  readonly gatherCount: number;
}

/** A gather is no faster than scalar loads, so the loop's other accesses must repay it. */
const accessesPerGather = 3;

export function findParallelLoop(loop: Loop, lanes: number, disjointBuffers: boolean): ParallelLoop | undefined {
  const { carried, initial, head, condition: test, tail } = loop;
  if (test.kind !== "operation" || !/^[su]l[te]$/.test(test.opcode)) return undefined;
  const [index, bound] = [at(test.operands, 0), at(test.operands, 1)];
  if (index.type !== "i32" || head.instructions.some(({ kind }) => kind !== "operation")) return undefined;
  if (tail.instructions.some(({ kind }) => kind === "loop")) return undefined;
  const body: Instruction[] = [];
  walk([...head.instructions, ...tail.instructions], (each) => void body.push(each));
  if (!body.every(({ kind }) => /^(operation|load|store|check|if)$/.test(kind))) return undefined;

  const steps = new Map<Value, number>();
  const reductions = new Map<Value, Opcode>();
  const recurrences = new Map<Value, Recurrence>();
  for (const [position, value] of carried.entries()) {
    const { base, displacement } = splitOffset(at(tail.yields, position));
    if (base === value && displacement !== 0) steps.set(value, displacement);
  }
  for (const [position, value] of carried.entries()) {
    if (steps.has(value)) continue;
    const opcode = matchReduction(loop, position);
    const recurrence = opcode ? undefined : matchRecurrence(loop, value, steps);
    if (opcode) reductions.set(value, opcode);
    else if (recurrence) recurrences.set(value, recurrence);
    else return undefined;
  }
  const getStride = analyzeStrides(loop, steps);

  const indexStep = getStride(index);
  if (!Number.isInteger(Math.log2(indexStep)) || indexStep > maximumStride || getStride(bound) !== 0) return undefined;
  const range = computeDifference(bound, initial[(carried as readonly Value[]).indexOf(index)] ?? index);
  const tripCount = range.terms.size === 0 ? Math.ceil(range.constant / indexStep) : Number.NaN;
  if (tripCount < lanes) return undefined;

  const addStride = (access: Access): StridedAccess => ({ ...access, stride: getStride(access.address) });
  const isGather = ({ stride }: StridedAccess): boolean => !(Math.abs(stride) <= maximumStride);
  const accesses = body.flatMap((each) => getAccess(each) ?? []).map(addStride);
  const stores = body.filter((each) => each.kind === "store").map(({ access }) => addStride(access));
  const gatherCount = accesses.filter(isGather).length;
  if (stores.some(isGather) || gatherCount * accessesPerGather > accesses.length) return undefined;
  // The first lanes repeat the loads of iterations before the first, which must be within reach.
  const isRepeatable = (access: Access): boolean =>
    !isGather(addStride(access)) && !stores.some(({ object }) => mayShareBytes(object, access.object, disjointBuffers));
  const slices = [...recurrences.values()].flatMap(({ slice }) => slice);
  if (!slices.flatMap((each) => getAccess(each) ?? []).every(isRepeatable)) return undefined;
  const dependences = findDependences(stores, accesses, disjointBuffers);
  return (
    dependences && {
      kind: "parallel",
      test,
      indexStep,
      tripCount,
      steps,
      reductions,
      recurrences,
      dependences,
      gatherCount,
    }
  );
}
