/**
 * Translates one procedure to one JavaScript function: a generator if it can reach a barrier or a loop, where it may
 * yield.
 */

import { at } from "@ndrange/compiler";
import type { Barrier, If, Instruction, Loop, Procedure, Region, SubGroupOperation } from "@ndrange/compiler/ir";
import type { OutlinedRun, RegionItem } from "@ndrange/compiler/passes";
import { encodeFences, yieldReasons } from "../machine/work-item.ts";
import { emitAtomic, emitLoad, emitStore } from "./accesses.ts";
import { emitCall } from "./calls.ts";
import { emitFrame, emitMarker } from "./debug-hooks.ts";
import { emitOperationDependency, emitUse, findAssignedVariables, guardsWrites } from "./dependencies.ts";
import { effects, getEffects } from "./effects.ts";
import { FunctionWriter } from "./function-writer.ts";
import type { ProgramTables } from "./program.ts";
import { emitPositionUpdates, emitSubGroupRequest, receivedParts } from "./sub-groups.ts";
import { translateOperation } from "./tainted-operations.ts";
import { untainted, type ValueParts } from "./values.ts";

export interface Callee {
  readonly name: string;
  readonly mayYield: boolean;
  /** The callee may leave the taint of a branch condition or an address in `item.deferredTaint`. */
  readonly defersTaint: boolean;
}

export function translateProcedure(tables: ProgramTables, procedure: Procedure): Callee {
  const writer = new FunctionWriter(tables, procedure);
  const { parameters, body } = procedure;
  const names = writer.values.listParts(parameters.map((parameter) => writer.values.bind(parameter)));
  if (writer.debugFunction) emitFrame(writer, writer.debugFunction);
  const results = writer.values.listParts(emitRegion(writer, body));
  if (writer.debugFunction) writer.emit("machine.exitFunction(item);");
  for (const [index, part] of results.entries()) writer.emit(`results[${index}] = ${part};`);
  const name = `procedure${tables.functions.length}`;
  const head = `function${writer.mayYield ? "*" : ""} ${name}(${["machine", "item", "path", ...names].join(", ")}) {`;
  tables.functions.push([head, ...writer.variables, ...writer.lines, "}"].join("\n"));
  return { name, mayYield: writer.mayYield, defersTaint: writer.defersTaint };
}

function emitRegion(writer: FunctionWriter, region: Region): ValueParts[] {
  emitItems(writer, writer.closures.getItems(region));
  return writer.getAllParts(region.yields);
}

function emitItems(writer: FunctionWriter, items: readonly RegionItem[]): void {
  for (const item of items) {
    if (item.kind === "outlined") emitClosure(writer, item);
    else emitInstruction(writer, item);
  }
}

/** The values that outlive the closure move to variables of the whole procedure. */
function emitClosure(writer: FunctionWriter, run: OutlinedRun): void {
  const callerMayYield = writer.mayYield;
  writer.mayYield = false;
  const headIndex = writer.lines.push("") - 1;
  emitItems(writer, run.items);
  for (const value of writer.closures.exports.get(run) ?? []) {
    const inner = writer.values.getParts(value);
    const outer = writer.values.bind(value);
    writer.variables.push(`let ${writer.values.listParts([outer]).join(", ")};`);
    writer.assign([outer], [inner]);
  }
  writer.lines[headIndex] = writer.mayYield ? "yield* (function* () {" : "(function () {";
  writer.emit("})();");
  writer.mayYield ||= callerMayYield;
}

function emitInstruction(writer: FunctionWriter, instruction: Instruction): void {
  switch (instruction.kind) {
    case "operation":
      writer.define(instruction, {
        ...translateOperation(writer, instruction),
        dependency: emitOperationDependency(instruction.opcode, writer.getAllParts(instruction.operands)),
      });
      return;
    case "get":
      writer.define(instruction, writer.getVariableParts(instruction.variable));
      return;
    case "set":
      writer.assign([writer.getVariableParts(instruction.variable)], [writer.values.getParts(instruction.value)]);
      return;
    case "load":
      emitLoad(writer, instruction);
      return;
    case "store":
      emitStore(writer, instruction);
      return;
    case "atomic":
      emitAtomic(writer, instruction);
      return;
    case "declare":
      writer.emit(`${writer.tables.getExtentExpression(instruction.object)}.markUninitialized();`);
      return;
    case "barrier":
      emitBarrier(writer, instruction);
      return;
    case "subGroup":
      emitSubGroupOperation(writer, instruction);
      return;
    case "call":
      if (!emitMarker(writer, instruction)) emitCall(writer, instruction);
      return;
    case "if":
      emitBranch(writer, instruction);
      return;
    case "loop":
      emitLoop(writer, instruction);
      return;
    case "fence":
      return;
    case "check":
      // In unoptimized IR it is a `__builtin_trap`, which always fails.
      writer.emit(`machine.report.reportTrap(item, ${writer.addSite(instruction.failure.location)});`);
      return;
  }
}

function emitBarrier(writer: FunctionWriter, { fences, location }: Barrier): void {
  writer.mayYield = true;
  const yieldReason = yieldReasons.barrier | encodeFences(fences);
  writer.emit(`item.barrierSite = ${writer.addSite(location)}; item.callPathHash = path; yield ${yieldReason};`);
}

function emitSubGroupOperation(writer: FunctionWriter, operation: SubGroupOperation): void {
  if (operation.opcode === "size") {
    writer.values.bind(operation, { bits: `${writer.tables.subGroupSize}`, taint: untainted });
    return;
  }
  writer.mayYield = true;
  const site = writer.addSite(operation.location);
  writer.emit(emitSubGroupRequest(writer.tables, operation, writer.getAllParts(operation.operands), site));
  if (operation.opcode !== "barrier") writer.define(operation, receivedParts);
}

function emitCondition(writer: FunctionWriter, branch: If | Loop): string {
  const { bits, taint, dependency } = writer.values.getParts(branch.condition);
  writer.emitTaintCheck(taint, "a branch", writer.addSite(branch.location), true);
  if (dependency && !writer.procedure.isLibrary) writer.emit(emitUse(dependency, guardsWrites(branch)));
  return bits;
}

/**
 * Where possible, what the condition acquires is scoped to `branch`, and passes only to the values that it assigns.
 */
function emitBranch(writer: FunctionWriter, branch: If): void {
  const { dependency } = writer.values.getParts(branch.condition);
  if (!dependency || writer.procedure.isLibrary || getEffects(branch) & effects.carriesState) {
    emitSides(writer, branch);
    return;
  }
  const saved = writer.emitTemporary("i32", { bits: "item.acquired", taint: untainted }).bits;
  writer.controlDependencies.push(dependency);
  emitSides(writer, branch);
  writer.controlDependencies.pop();
  const assigned = [...findAssignedVariables(branch)].map((variable) => writer.getVariableParts(variable));
  const updates = [...assigned, ...writer.getAllParts(branch.results)].map(
    ({ dependency: name }) => `${name} = addControlDependency(${name}, ${dependency});`,
  );
  writer.emit(`item.acquired = ${saved}; if (${dependency}) { ${updates.join(" ")} }`);
}

function emitSides(writer: FunctionWriter, branch: If): void {
  const { consequent, alternate, results } = branch;
  const targets = writer.declare(results);
  writer.emit(`if (${emitCondition(writer, branch)}) {`);
  writer.assign(targets, emitRegion(writer, consequent));
  writer.emit("} else {");
  writer.assign(targets, emitRegion(writer, alternate));
  writer.emit("}");
}

function emitLoop(writer: FunctionWriter, loop: Loop): void {
  const { carried, initial, head, tail, results } = loop;
  if (getEffects(loop) & effects.retryLoop) writer.markStale(findAssignedVariables(loop));
  writer.mayYield = true;
  const [state, targets] = [writer.declare(carried), writer.declare(results)];
  writer.assign(state, writer.getAllParts(initial));
  const { enter, nextIteration, exit } = emitPositionUpdates(writer.tables, loop);
  writer.emit(`${enter}for (;;) {`);
  const exitValues = emitRegion(writer, head);
  writer.emit(`if (!${emitCondition(writer, loop)}) {`);
  writer.assign(targets, exitValues);
  writer.emit("break; }");
  // A parallel move: copy to temporaries first, because one carried value may be assigned to another.
  const next = emitRegion(writer, tail).map((parts, index) => writer.emitTemporary(at(carried, index).type, parts));
  writer.assign(state, next);
  writer.emit(`${nextIteration}if (--item.fuel < 0) yield ${yieldReasons.outOfFuel}; }${exit}`);
}
