import type { DebugFunction } from "@ndrange/compiler/debug";
import type { Location, Procedure, Type, Value, Variable } from "@ndrange/compiler/ir";
import { createTaint } from "../checks/taint.ts";
import { type Closures, planClosures } from "./outlining.ts";
import type { ProgramTables, Site } from "./program.ts";
import { createZeroParts, untainted, type ValueParts, ValueTable } from "./values.ts";

/** The text of the JavaScript function for one procedure, and the state of its translation. */
export class FunctionWriter {
  readonly tables: ProgramTables;
  readonly procedure: Procedure;
  readonly debugFunction: DebugFunction | undefined;
  readonly closures: Closures;
  readonly values: ValueTable;
  /** The dependencies of the enclosing branches that acquire only until they end. */
  readonly controlDependencies: string[] = [];
  /** The declarations at the start of the function, and its statements. */
  readonly variables: string[] = [];
  readonly lines: string[] = [];
  /** The latest source location. It stays undefined in library code. */
  location: Location | undefined;
  mayYield = false;
  defersTaint = false;
  /** The name of each variable's dependency. */
  readonly #variableDependencies = new Map<Variable, string>();

  constructor(tables: ProgramTables, procedure: Procedure) {
    this.tables = tables;
    this.procedure = procedure;
    this.debugFunction = tables.debugInfo?.functions.get(procedure);
    this.closures = planClosures(procedure);
    this.values = new ValueTable(tables);
  }

  emit(line: string): void {
    if (line) this.lines.push(line);
  }

  getAllParts(values: readonly Value[]): ValueParts[] {
    return values.map((value) => this.values.getParts(value));
  }

  /** Binds the parts of `source` to constants. A value that is statically initialized needs no taint constant. */
  emitTemporary(type: Type, source: ValueParts): ValueParts {
    const names = this.values.createNames(type);
    const isUntainted = source.taint === untainted;
    const taint = isUntainted ? "" : `, ${names.taint} = ${source.taint}`;
    const extent = names.extent ? `, ${names.extent} = ${source.extent}` : "";
    const dependency = source.dependency && names.dependency;
    this.emit(
      `const ${names.bits} = ${source.bits}${taint}${extent}` +
        `${dependency ? `, ${dependency} = ${source.dependency}` : ""};`,
    );
    return { ...names, taint: isUntainted ? untainted : names.taint, dependency };
  }

  define(value: Value, source: ValueParts): void {
    this.values.bind(value, this.emitTemporary(value.type, source));
  }

  declare(bindings: readonly Value[]): ValueParts[] {
    const names = bindings.map((binding) => this.values.bind(binding));
    if (names.length > 0) this.emit(`let ${this.values.listParts(names).join(", ")};`);
    return names;
  }

  assign(targets: readonly ValueParts[], sources: readonly ValueParts[]): void {
    if (targets.length > 0) this.emit(`${this.values.emitAssignments(targets, sources)};`);
  }

  getVariableParts(variable: Variable): ValueParts {
    const existing = this.values.find(variable);
    if (existing) return existing;
    const names = this.values.bind(variable);
    const uninitialized = createZeroParts(variable.type, `${createTaint(this.tables.addOrigin(variable))}`);
    this.variables.push(`let ${this.values.emitAssignments([names], [uninitialized])};`);
    if (names.dependency) this.#variableDependencies.set(variable, names.dependency);
    return names;
  }

  addSite(location: Location | undefined, details?: Omit<Site, "location">): string {
    this.location = location ?? this.location;
    return this.location
      ? `${this.tables.addSite({ location: this.location, ...(location && details) })}`
      : "item.callSite";
  }

  /**
   * Emits the check that `taint` is 0. A built-in may receive unused lanes, so with `mayDefer` a tainted use in library
   * code only taints its result.
   */
  emitTaintCheck(taint: string, use: string, site: string, mayDefer: boolean): void {
    if (taint === untainted) return;
    const defersTaint = mayDefer && !this.location;
    this.defersTaint ||= defersTaint;
    const action = defersTaint
      ? `item.deferTaint(${taint})`
      : `machine.report.reportUninitialized(item, ${site}, ${taint}, "${use}")`;
    this.emit(`if (${taint}) ${action};`);
  }

  /** Called before a retry loop, which reassigns only the variables in `assigned`. */
  markStale(assigned: ReadonlySet<Variable>): void {
    for (const [variable, name] of this.#variableDependencies) {
      if (!assigned.has(variable)) this.emit(`${name} &&= markStale(${name});`);
    }
  }
}
