/**
 * The control-flow tree between the typed tree and the IR: straight-line code, joined by jumps that exit enclosing
 * constructs.
 */
import type { Instruction, Location, Value, Variable } from "../../ir/nodes.ts";
import { bool } from "../../ir/values.ts";

export interface Label {
  readonly name: string;
}

/** Instructions that compute the `bool` value `condition`. */
export interface Test {
  readonly instructions: readonly Instruction[];
  readonly condition: Value;
}

interface Summary {
  /** The labels of the enclosing blocks and loops that this flow may exit. */
  readonly exits: ReadonlySet<Label>;
  /** Whether control may reach the end of this flow. */
  readonly completes: boolean;
}

export interface Branch extends Summary {
  readonly kind: "branch";
  readonly test: Test;
  readonly consequent: readonly Flow[];
  readonly alternate: readonly Flow[];
  readonly location?: Location;
}

/** A block runs once. A loop repeats until an `exit` leaves it. */
export interface Construct extends Summary {
  readonly kind: "block" | "loop";
  readonly label: Label;
  readonly body: readonly Flow[];
  readonly location?: Location;
  readonly unrollHint?: number;
}

/**
 * `exit` leaves the enclosing construct that has `label`. `goto` jumps to the `mark` that has `label`, at any depth.
 */
export interface Jump extends Summary {
  readonly kind: "exit" | "goto" | "mark";
  readonly label: Label;
}

/** Flows share values only through variables and memory, so they may be regrouped freely. */
export interface Code extends Summary {
  readonly kind: "code";
  readonly instructions: readonly Instruction[];
}

export type Flow = Code | Branch | Construct | Jump;

const noLabels: ReadonlySet<Label> = new Set();

export function collectExits(flows: readonly Flow[]): Set<Label> {
  const exits = new Set<Label>();
  for (const flow of flows) for (const label of flow.exits) exits.add(label);
  return exits;
}

export const canComplete = (flows: readonly Flow[]): boolean => flows.every((flow) => flow.completes);

export function createCodeFlow(instructions: readonly Instruction[]): Flow {
  return { kind: "code", instructions, exits: noLabels, completes: true };
}

export const createFlagAssignment = (variable: Variable, value: boolean): Flow =>
  createCodeFlow([{ kind: "set", variable, value: bool(value) }]);

export const createExit = (label: Label): Flow => ({ kind: "exit", label, exits: new Set([label]), completes: false });
export const createGoto = (label: Label): Flow => ({ kind: "goto", label, exits: noLabels, completes: false });
export const createMark = (label: Label): Flow => ({ kind: "mark", label, exits: noLabels, completes: true });

export function createBranch(
  test: Test,
  consequent: readonly Flow[],
  alternate: readonly Flow[],
  location?: Location,
): Branch {
  const exits = collectExits([...consequent, ...alternate]);
  const eitherCompletes = canComplete(consequent) || canComplete(alternate);
  return { kind: "branch", test, consequent, alternate, location, exits, completes: eitherCompletes };
}

/**
 * Wraps `flows` in a block from the first one that exits `label`. The earlier flows stay visible to the enclosing
 * constructs.
 */
export function wrapInBlock(label: Label, flows: readonly Flow[]): Flow[] {
  const first = flows.findIndex((flow) => flow.exits.has(label));
  if (first < 0) return [...flows];
  return [...flows.slice(0, first), createBlock(label, flows.slice(first))];
}

export function createBlock(label: Label, body: readonly Flow[]): Flow {
  const exits = collectExits(body);
  exits.delete(label);
  return { kind: "block", label, body, exits, completes: true };
}

export function createLoop(label: Label, body: readonly Flow[], location?: Location, unrollHint?: number): Flow {
  const exits = collectExits(body);
  const hasExit = exits.delete(label);
  return { kind: "loop", label, body, location, unrollHint, exits, completes: hasExit };
}

/**
 * The most guards that stand side by side. More are nested in groups, so that a work-item skips most of them at once,
 * and because GPU compilers take time that grows with the square of a row of branches.
 */
const maximumGuardCount = 16;

/** Cuts `items` into at most `maximumGuardCount` groups of consecutive ones. */
export function groupForGuards<T>(items: readonly T[]): T[][] {
  const size = Math.ceil(items.length / maximumGuardCount);
  const getGroup = (_: unknown, index: number): T[] => items.slice(index * size, (index + 1) * size);
  return Array.from({ length: Math.ceil(items.length / size) }, getGroup);
}

/** A chain with more alternatives is emitted flat instead of nested. */
export const maximumNestedChainLength = 8;

/** A test, and the flows that must precede it. */
export interface Condition {
  readonly setup: readonly Flow[];
  readonly test: Test;
}

export interface Alternative extends Condition {
  readonly body: readonly Flow[];
  readonly location?: Location;
}

/** Runs the first of `alternatives` whose test is true, or else `otherwise`, as `if ... else if ... else` does. */
export function createIfChain(alternatives: readonly Alternative[], otherwise: readonly Flow[]): readonly Flow[] {
  if (alternatives.length <= maximumNestedChainLength) {
    return alternatives.reduceRight(
      (rest, { setup, test, body, location }) => [...setup, createBranch(test, body, rest, location)],
      otherwise,
    );
  }
  const end = { name: "chosen" };
  const branches = alternatives.flatMap(({ setup, test, body, location }) => [
    ...setup,
    createBranch(test, [...body, createExit(end)], [], location),
  ]);
  return wrapInBlock(end, [...branches, ...otherwise]);
}
