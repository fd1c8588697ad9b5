/** The JavaScript for sub-group operations, and for the positions that decide which work-items run one together. */
import { at, isSubGroupCollective } from "@ndrange/compiler";
import type { Instruction, SubGroupOperation } from "@ndrange/compiler/ir";
import { createTaint } from "../checks/taint.ts";
import { encodeFences, yieldReasons } from "../machine/work-item.ts";
import { effects, getEffects } from "./effects.ts";
import type { ProgramTables } from "./program.ts";
import type { ValueParts } from "./values.ts";

/** Where a work-item finds the result of its operation. */
export const receivedParts: ValueParts = { bits: "item.received", taint: "item.receivedTaint" };

/** The fragments that maintain `item.position` around a call or a loop. */
export interface PositionUpdates {
  readonly enter: string;
  readonly nextIteration: string;
  readonly exit: string;
}

/** Call it in program order, before the instructions nested in `construct` are translated. */
export function emitPositionUpdates(tables: ProgramTables, construct: Instruction): PositionUpdates {
  if (!(getEffects(construct) & effects.subGroup)) return { enter: "", nextIteration: "", exit: "" };
  return {
    enter: `item.position.push(${tables.addPosition()}, 0);`,
    nextIteration: "item.position[item.position.length - 1]++;",
    exit: "item.position.length -= 2;",
  };
}

function emitRequest(tables: ProgramTables, fields: string): string {
  const wait = `item.request = { ${fields} }; yield ${yieldReasons.subGroup};`;
  return `item.position.push(${tables.addPosition()}); ${wait} item.position.pop();`;
}

export function emitSubGroupRequest(
  tables: ProgramTables,
  { opcode, fences }: SubGroupOperation,
  operands: readonly ValueParts[],
  site: string,
): string {
  const [value = { bits: `${fences && encodeFences(fences)}`, taint: "0" }, index] = operands;
  const fields = `opcode: "${opcode}", site: ${site}, operand: ${value.bits}, taint: ${value.taint}`;
  if (!index) return emitRequest(tables, fields);
  const source = `${index.taint} ? -1 : ${index.bits} & ${tables.subGroupSize - 1}`;
  const inactiveTaint = createTaint(tables.addOrigin({ name: "a shuffle from an inactive work-item" }));
  return emitRequest(tables, `${fields}, index: ${source}, inactiveTaint: ${index.taint} || ${inactiveTaint}`);
}

/** The check that the whole sub-group calls the built-in `name`, or the empty string if it need not. */
export function emitConvergenceCheck(
  tables: ProgramTables,
  name: string,
  operands: readonly ValueParts[],
  site: string,
): string {
  if (!isSubGroupCollective(name)) return "";
  const isBlockAccess = name.startsWith("intel_");
  const uniform = isBlockAccess ? at(operands, 0).bits : name === "sub_group_broadcast" ? at(operands, 1).bits : 0;
  return emitRequest(tables, `opcode: "converge", name: "${name}", site: ${site}, operand: ${uniform}, taint: 0`);
}
