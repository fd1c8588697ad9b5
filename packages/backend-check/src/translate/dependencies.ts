/**
 * The code that computes each value's `Dependency`. In a kernel that tracks none, every function here emits nothing.
 */
import { at } from "@ndrange/compiler";
import { type If, type Loop, type Opcode, type Variable, walk } from "@ndrange/compiler/ir";
import { effects, getEffects } from "./effects.ts";
import type { ValueParts } from "./values.ts";

const equalityTests: ReadonlySet<Opcode> = new Set(["eq", "ne", "feq", "fne"]);

/** The expression for a value computed from values with these dependencies. */
export function emitCombination(dependencies: readonly (string | undefined)[]): string | undefined {
  const [first, ...rest] = dependencies.filter((dependency) => dependency !== undefined);
  if (!first) return undefined;
  const combined = rest.reduce((left, right) => `combineDependencies(${left}, ${right})`, first);
  return `(${[first, ...rest].join(" || ")}) && ${rest.length > 0 ? combined : `combineDependencies(${first})`}`;
}

export function emitOperationDependency(opcode: Opcode, operands: readonly ValueParts[]): string | undefined {
  const dependencies = operands.map(({ dependency }) => dependency);
  const [a, b, c] = dependencies;
  if (opcode === "bitcast") return a;
  if (opcode === "select" && (b || c)) {
    const selected = `(${at(operands, 0).bits} ? ${b} : ${c})`;
    return a ? `${a} ? combineDependencies(${a}, ${selected}) : ${selected}` : selected;
  }
  if (equalityTests.has(opcode) && a && b) return `(${a} || ${b}) && compareDependencies(${a}, ${b})`;
  return emitCombination(dependencies);
}

/** The statement for a value that determines a branch or an address. */
export function emitUse(dependency: string | undefined, escapes: boolean): string {
  if (!dependency) return "";
  const escapeCall = escapes ? ` machine.dependencies.escape(${dependency});` : "";
  return `if (${dependency}) { machine.dependencies.acquire(item, ${dependency});${escapeCall} }`;
}

/** True if `branch` guards writes that no compare-and-swap validates. */
export function guardsWrites(branch: If | Loop): boolean {
  return (getEffects(branch) & (effects.sharedWrite | effects.compareExchange)) === effects.sharedWrite;
}

export function findAssignedVariables(construct: If | Loop): Set<Variable> {
  const variables = new Set<Variable>();
  walk([construct], (instruction) => {
    if (instruction.kind === "set") variables.add(instruction.variable);
  });
  return variables;
}
