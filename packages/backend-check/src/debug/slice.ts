/** Makes an expression independent of the statements before it, so that it can be evaluated without running them. */
import { at } from "@ndrange/compiler";
import type { CompiledExpression } from "@ndrange/compiler/debug";
import {
  type Binding,
  type Call,
  createBinding,
  type Instruction,
  type Procedure,
  type Value,
  type Variable,
  walk,
} from "@ndrange/compiler/ir";
import { getEffects } from "../translate/effects.ts";

/**
 * Prepends to `expression` the backward slice of each variable that `procedure` assigns once, from ids, constants and
 * other variables. The result reads the remaining `lanes` from a frame, as `expression` does.
 */
export function prependDefinitions(
  expression: CompiledExpression,
  procedure: Procedure,
  lanes: readonly Variable[],
): CompiledExpression {
  const assignedValues = new Map<Variable, Value[]>();
  const builtinCalls = new Map<Value, Call>();
  walk(procedure.body.instructions, (instruction) => {
    if (instruction.kind === "set" && instruction.value.kind !== "undefined")
      assignedValues.getOrInsert(instruction.variable, []).push(instruction.value);
    if (instruction.kind === "call" && instruction.callee.isLibrary && !getEffects(instruction.callee))
      for (const result of instruction.results) builtinCalls.set(result, instruction);
  });

  const instructions: Instruction[] = [];
  const inputs = new Map<number, Binding>();
  /** An entry is undefined while its operands are copied, which ends a cycle, and if the value cannot be copied. */
  const copies = new Map<Value, Value | undefined>();

  function readVariable(variable: Variable): Value | undefined {
    const [value, secondValue] = assignedValues.get(variable) ?? [];
    const definition = value && !secondValue ? copyValue(value) : undefined;
    const lane = lanes.indexOf(variable);
    return definition ?? (lane < 0 ? undefined : inputs.getOrInsert(lane, createBinding(variable.type)));
  }

  function copyValue(value: Value): Value | undefined {
    if (value.kind === "constant" || value.kind === "id") return value;
    if (value.kind === "get") return readVariable(value.variable);
    const original = value.kind === "operation" ? value : builtinCalls.get(value);
    if (!original || copies.has(value)) return copies.get(value);
    copies.set(value, undefined);
    const operands = original.operands.map(copyValue);
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    const copy = { ...original, operands };
    instructions.push(copy);
    if (copy.kind === "operation") copies.set(value, copy);
    else for (const result of copy.results) copies.set(result, result);
    return copies.get(value);
  }

  const operands = expression.laneIndices.map((lane) => readVariable(at(lanes, lane)) as Value);
  const results = expression.procedure.body.yields.map(({ type }) => createBinding(type));
  instructions.push({ kind: "call", callee: expression.procedure, operands, results });
  return {
    procedure: { name: "slice", parameters: [...inputs.values()], body: { instructions, yields: results } },
    laneIndices: [...inputs.keys()],
    type: expression.type,
  };
}
