/** `?:`, and the choice between a branch and speculative evaluation of both sides. */

import { argumentBufferObject } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type { ConditionalExpression, Expression } from "../checker/typed-tree.ts";
import type { CType } from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { If, Instruction, Procedure, Value } from "../ir/nodes.ts";
import { createBinding } from "../ir/values.ts";
import { emitEmbeddedFlows } from "./escapes.ts";
import { lowerExpression, lowerScalar } from "./expressions.ts";
import { type Alternative, createIfChain, type Flow, maximumNestedChainLength } from "./flow/flow.ts";
import { createVariableStorage, lowerIntoStorage, readStorage, type Storage } from "./lvalues.ts";
import { emitSignBitTest, getLaneScalar } from "./scalars.ts";
import type { Scope } from "./scope.ts";
import { lowerCode, lowerCondition } from "./statements.ts";

/** The maximum number of operations in both sides together for speculative evaluation. */
const maximumSpeculatedOperations = 64;

const procedureCosts = new WeakMap<Procedure, number>();

/**
 * Infinite if `instructions` have an observable effect. With `inCallee`, `set` is allowed, because the variables are
 * the callee's locals.
 */
function computeSpeculationCost(instructions: readonly Instruction[], inCallee: boolean): number {
  let cost = 0;
  for (const instruction of instructions) {
    if (instruction.kind === "get" || (instruction.kind === "set" && inCallee)) continue;
    if (instruction.kind === "call") cost += getProcedureCost(instruction.callee);
    else if (instruction.kind === "operation") cost++;
    else if (instruction.kind !== "load" || instruction.access.object !== argumentBufferObject) return Infinity;
  }
  return cost;
}

function getProcedureCost(procedure: Procedure): number {
  const cost = procedureCosts.get(procedure) ?? computeSpeculationCost(procedure.body.instructions, true);
  procedureCosts.set(procedure, cost);
  return cost;
}

/**
 * Emits `choice` as a branch. If both sides are cheap and safe to speculate, emits both and merges their yields with
 * `combine`.
 */
export function emitSelectOrBranch(
  builder: Builder,
  choice: Omit<If, "kind" | "results">,
  combine: (consequent: Value, alternate: Value) => Value,
): readonly Value[] {
  const { consequent, alternate } = choice;
  const both = [...consequent.instructions, ...alternate.instructions];
  if (computeSpeculationCost(both, false) > maximumSpeculatedOperations) {
    return builder.append({ ...choice, kind: "if", results: consequent.yields.map(({ type }) => createBinding(type)) })
      .results;
  }
  for (const instruction of both) builder.append(instruction);
  return consequent.yields.map((value, lane) => combine(value, at(alternate.yields, lane)));
}

export function lowerConditional(scope: Scope, expression: ConditionalExpression): readonly Value[] {
  const { builder } = scope;
  if (getConditionalChain(expression).length > maximumNestedChainLength) {
    const result = createVariableStorage("chosen", expression.type);
    lowerConditionalInto(scope, result, expression);
    return readStorage(builder, result, expression.type);
  }
  const condition = lowerScalar(scope, expression.condition);
  const consequent = builder.buildRegion(() => lowerExpression(scope, expression.consequent));
  const alternate = builder.buildRegion(() => lowerExpression(scope, expression.alternate));
  const location = scope.locate(expression.span);
  return emitSelectOrBranch(builder, { condition, consequent, alternate, location }, (a, b) =>
    builder.op("select", condition, a, b),
  );
}

export function lowerConditionalInto(scope: Scope, result: Storage, expression: ConditionalExpression): void {
  const lowerAssignment = (value: Expression): Flow[] => [
    lowerCode(scope, () => lowerIntoStorage(scope, result, value)),
  ];
  const chain = getConditionalChain(expression);
  const alternatives = chain.map(
    ({ condition, consequent, span }): Alternative => ({
      ...lowerCondition(scope, condition),
      body: lowerAssignment(consequent),
      location: scope.locate(span),
    }),
  );
  const flows = createIfChain(alternatives, lowerAssignment(at(chain, chain.length - 1).alternate));
  emitEmbeddedFlows(scope.builder, scope.escapes, flows, expression.span);
}

/** The conditional expressions of `a ? b : c ? d : ...`, outermost first. */
function getConditionalChain(first: Expression): ConditionalExpression[] {
  const chain: ConditionalExpression[] = [];
  for (let node = first; node.kind === "conditional"; node = node.alternate) chain.push(node);
  return chain;
}

export function selectByTopBit(
  builder: Builder,
  mask: readonly Value[],
  maskType: CType,
  ifSet: readonly Value[],
  ifClear: readonly Value[],
): Value[] {
  return mask.map((bits, lane) =>
    builder.op("select", emitSignBitTest(builder, bits, getLaneScalar(maskType)), at(ifSet, lane), at(ifClear, lane)),
  );
}
