/**
 * A switch first computes the index of the arm to enter, then dispatches by binary search, so that its nesting depth is
 * logarithmic in its size. Arms that fall through are siblings, each guarded by a test of that index.
 */

import { at } from "../arrays.ts";
import type { Case, Statement, SwitchStatement } from "../checker/typed-tree.ts";
import type { Builder } from "../ir/builder.ts";
import type { Location, Value, Variable } from "../ir/nodes.ts";
import { createConstant, i32 } from "../ir/values.ts";
import { lowerScalar } from "./expressions.ts";
import {
  canComplete,
  createBranch,
  createExit,
  createGoto,
  createMark,
  type Flow,
  groupForGuards,
  type Test,
  wrapInBlock,
} from "./flow/flow.ts";
import { hasMarks } from "./flow/tree.ts";
import type { Scope } from "./scope.ts";
import { getLabel, lowerCode, lowerStatements } from "./statements.ts";

interface Arm {
  readonly cases: readonly Case[];
  readonly flows: readonly Flow[];
}

/** Consecutive case values, signed like the IR's constants. They all enter `arm`, unless `isDense`. */
interface CaseRange {
  readonly first: bigint;
  last: bigint;
  readonly arm: number;
  /** The value `first + k` enters the arm `arm + k`. */
  readonly isDense?: boolean;
}

/** Up to this many ranges are searched linearly. */
const maximumLinearSearchLength = 8;

export function lowerSwitch(outer: Scope, statement: SwitchStatement): readonly Flow[] {
  const breakLabel = { name: "broke" };
  const scope = { ...outer, breakLabel };
  const { builder } = scope;
  const { arms, after } = lowerArms(scope, statement);
  const defaultArm = arms.findIndex(({ cases }) => cases.some(({ value }) => value === undefined));
  const allArms = defaultArm >= 0 ? arms : [...arms, { cases: [], flows: [createExit(breakLabel)] }];

  const entry: Variable = { name: "arm", type: "i32" };
  const armSelection = lowerCode(scope, () => {
    const selector = lowerScalar(outer, statement.selector);
    const ranges = computeCaseRanges(arms, selector);
    builder.set(entry, emitArmSearch(builder, selector, ranges, defaultArm >= 0 ? defaultArm : arms.length));
  });
  const createEntryTest = (arm: number): Test => {
    const { instructions, yields } = builder.buildRegion(() => [builder.op("slt", builder.get(entry), i32(arm))]);
    return { instructions, condition: at(yields, 0) };
  };
  const dispatch = createArmDispatch(findFallthroughRuns(allArms), createEntryTest, scope.locate(statement.span));
  return [armSelection, ...wrapInBlock(breakLabel, [...dispatch, ...after])];
}

/** If `body` has labels, or nested cases as in Duff's device, each arm is only a goto into the body. */
function lowerArms(scope: Scope, { body, cases, hasNestedCases }: SwitchStatement): { arms: Arm[]; after: Flow[] } {
  const sections = splitAtCases(scope, body);
  if (!hasNestedCases && !sections.some(({ flows }) => hasMarks(flows))) return { arms: sections.slice(1), after: [] };
  return {
    arms: cases.map((label) => ({ cases: [label], flows: [createGoto(getLabel(scope, label))] })),
    after: sections.flatMap(({ cases, flows }) => [
      ...cases.map((label) => createMark(getLabel(scope, label))),
      ...flows,
    ]),
  };
}

/** The first section holds the statements before any case. */
function splitAtCases(scope: Scope, body: readonly Statement[]): Arm[] {
  const sections = [{ cases: [] as Case[], statements: [] as Statement[] }];
  for (const statement of body) {
    const last = at(sections, sections.length - 1);
    if (statement.kind !== "case") last.statements.push(statement);
    else if (last.cases.length > 0 && last.statements.length === 0) last.cases.push(statement);
    else sections.push({ cases: [statement], statements: [] });
  }
  return sections.map(({ cases, statements }) => ({ cases, flows: lowerStatements(scope, statements) }));
}

function computeCaseRanges(arms: readonly Arm[], selector: Value): CaseRange[] {
  const bits = selector.type === "i64" ? 64 : 32;
  const values = arms
    .flatMap(({ cases }, arm) =>
      cases.flatMap(({ value }) => (value === undefined ? [] : [{ value: BigInt.asIntN(bits, value), arm }])),
    )
    .sort((a, b) => (a.value < b.value ? -1 : 1));
  const ranges: CaseRange[] = [];
  for (const { value, arm } of values) {
    const previous = ranges.at(-1);
    if (previous?.arm === arm && previous.last + 1n === value) previous.last = value;
    else ranges.push({ first: value, last: value, arm });
  }
  return ranges.length > maximumLinearSearchLength ? mergeDenseRanges(ranges) : ranges;
}

/**
 * Where values and arm indices increase together, as in most large switches, the index is computed instead of searched
 * for.
 */
function mergeDenseRanges(ranges: readonly CaseRange[]): CaseRange[] {
  const merged: CaseRange[] = [];
  for (const range of ranges) {
    const previous = merged.at(-1);
    const extendsPrevious =
      previous !== undefined &&
      (previous.isDense || previous.first === previous.last) &&
      range.first === range.last &&
      range.first === previous.last + 1n &&
      range.arm === previous.arm + Number(range.first - previous.first);
    if (extendsPrevious) merged[merged.length - 1] = { ...previous, last: range.last, isDense: true };
    else merged.push(range);
  }
  return merged;
}

function emitArmSearch(builder: Builder, selector: Value, ranges: readonly CaseRange[], otherwise: number): Value {
  const applyToSelector = (opcode: "eq" | "slt" | "sub", { first }: CaseRange): Value =>
    builder.op(opcode, selector, createConstant(selector.type, first));
  const emitRangeTest = (range: CaseRange): Value =>
    range.first === range.last
      ? applyToSelector("eq", range)
      : builder.op("ule", applyToSelector("sub", range), createConstant(selector.type, range.last - range.first));
  const emitArmIndex = (range: CaseRange): Value => {
    if (!range.isDense) return i32(range.arm);
    const distance = applyToSelector("sub", range);
    return builder.op("add", selector.type === "i64" ? builder.op("trunc", distance) : distance, i32(range.arm));
  };
  if (ranges.length <= maximumLinearSearchLength) {
    const selectArm = (other: Value, range: CaseRange): Value =>
      builder.op("select", emitRangeTest(range), emitArmIndex(range), other);
    return ranges.reduce(selectArm, i32(otherwise));
  }
  const middle = ranges.length >> 1;
  const results = builder.buildIf(
    applyToSelector("slt", at(ranges, middle)),
    () => [emitArmSearch(builder, selector, ranges.slice(0, middle), otherwise)],
    () => [emitArmSearch(builder, selector, ranges.slice(middle), otherwise)],
  );
  return at(results, 0);
}

/** Consecutive arms that fall through, starting at the index `first`. */
interface FallthroughRun {
  readonly first: number;
  readonly arms: Arm[];
}

function findFallthroughRuns(arms: readonly Arm[]): FallthroughRun[] {
  const runs: FallthroughRun[] = [];
  for (const [index, arm] of arms.entries()) {
    const previous = arms[index - 1];
    if (previous && canComplete(previous.flows)) at(runs, runs.length - 1).arms.push(arm);
    else runs.push({ first: index, arms: [arm] });
  }
  return runs;
}

function createArmDispatch(
  runs: readonly FallthroughRun[],
  createEntryTest: (arm: number) => Test,
  location?: Location,
): readonly Flow[] {
  if (runs.length === 1) {
    const { first, arms } = at(runs, 0);
    return lowerFallthroughArms(first, arms, createEntryTest, location);
  }
  const middle = runs.length >> 1;
  const earlier = createArmDispatch(runs.slice(0, middle), createEntryTest, location);
  const later = createArmDispatch(runs.slice(middle), createEntryTest, location);
  return [createBranch(createEntryTest(at(runs, middle).first), earlier, later, location)];
}

/** Runs `arms`, the first of which has the number `first`, from the entered one on. That is never past the last. */
function lowerFallthroughArms(
  first: number,
  arms: readonly Arm[],
  createEntryTest: (arm: number) => Test,
  location?: Location,
): readonly Flow[] {
  if (arms.length === 1) return at(arms, 0).flows;
  const groups = groupForGuards(arms);
  let next = first;
  return groups.flatMap((group, index) => {
    const flows = lowerFallthroughArms(next, group, createEntryTest, location);
    next += group.length;
    return index === groups.length - 1 ? flows : [createBranch(createEntryTest(next), flows, [], location)];
  });
}
