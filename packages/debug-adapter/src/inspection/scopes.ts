/** The variables of a stack frame, by scope. */
import {
  decodeWorkItem,
  type EvaluationScope,
  type Frame,
  formatIds,
  formatWorkItem,
  type Reference,
  readVariable,
} from "@ndrange/backend-check/debug";
import { at, formatTypeName, type typed } from "@ndrange/compiler";
import { listVisibleVariables } from "@ndrange/compiler/debug";
import type { Debugger } from "../execution/debugger.ts";
import type { Thread } from "../execution/threads.ts";
import { createVariableNode, type VariableNode } from "./values.ts";

export interface VariableScope extends VariableNode {
  readonly hint?: "locals" | "arguments";
}

type Reader = (scope: EvaluationScope) => Reference;

/** `frame` is undefined for a work-item that has not started. Empty scopes are omitted. */
export function listScopes(target: Debugger, { machine, item }: Thread, frame: Frame | undefined): VariableScope[] {
  const { geometry } = machine;
  const listIds = (): VariableNode[] =>
    Object.entries(decodeWorkItem(geometry, item.id)).map(([name, ids]) => ({
      name: `${name} id`,
      value: formatIds(ids.slice(0, geometry.dimensions)),
    }));
  const idScope = { name: "Work-item", value: "", listMembers: listIds };
  if (!frame) return [idScope];

  const symbols = listVisibleVariables(frame.statement);
  const createReader = (symbol: typed.VariableSymbol): Reader => {
    const location = frame.debugFunction.variables.get(symbol);
    if (location) return (scope) => readVariable(scope.frame, symbol.type, location);
    return (scope) => target.expressions.compile(frame, symbol.name).evaluateValue(scope);
  };
  const createOwnNode = (symbol: typed.VariableSymbol): VariableNode =>
    readNode({ machine, item, frame }, symbol.name, createReader(symbol), symbol.name);
  const createScope = (
    name: string,
    filter: (symbol: typed.VariableSymbol) => boolean,
    createNode = createOwnNode,
    hint?: VariableScope["hint"],
  ): VariableScope[] =>
    symbols.some(filter) ? [{ name, value: "", hint, listMembers: () => symbols.filter(filter).map(createNode) }] : [];
  return [
    ...createScope(
      "Locals",
      ({ storage, space }) => storage === "automatic" && space === "private",
      createOwnNode,
      "locals",
    ),
    ...createScope("Arguments", ({ storage }) => storage === "parameter", createOwnNode, "arguments"),
    ...createScope("Local memory", ({ space }) => space === "local"),
    ...createScope("Statics", ({ storage }) => storage === "static"),
    idScope,
    ...createScope(
      "Across the group",
      ({ space }) => space === "private",
      (symbol) => ({
        ...createGroupNode(target, frame, symbol.name, createReader(symbol)),
        type: formatTypeName(symbol.type),
      }),
    ),
  ];
}

/** Throws if `text` is invalid, or faults. */
export function evaluateExpression(target: Debugger, scope: EvaluationScope, text: string): VariableNode {
  return createVariableNode(scope, text, target.expressions.compile(scope.frame, text).evaluateValue(scope), text);
}

export function evaluateAcrossGroup(target: Debugger, frame: Frame, text: string): VariableNode {
  const evaluator = target.expressions.compile(frame, text);
  return createGroupNode(target, frame, text, (scope) => evaluator.evaluateValue(scope));
}

const maximumSummaryLength = 16;

/** A node with an element for each work-item: the value in its call of the function of `frame`. */
function createGroupNode(target: Debugger, { debugFunction }: Frame, name: string, read: Reader): VariableNode {
  const threads = target.listThreads();
  const getElement = (index: number): VariableNode => {
    const { machine, item, frames } = at(threads, index);
    const label = formatWorkItem(machine.geometry, item.id);
    const frame = frames.find((each) => each.debugFunction === debugFunction);
    if (frame) return readNode({ machine, item, frame }, label, read);
    return {
      name: label,
      value: frames.length > 0 ? `<not in ${debugFunction.definition.symbol.name}>` : "<not started>",
    };
  };
  const values = threads.slice(0, maximumSummaryLength).map((_, index) => getElement(index).value);
  const value = [...values, ...(threads.length > values.length ? ["..."] : [])].join(", ");
  return { name, value, elements: { count: threads.length, getElement } };
}

function readNode(scope: EvaluationScope, name: string, read: Reader, expression?: string): VariableNode {
  try {
    return createVariableNode(scope, name, read(scope), expression);
  } catch (error) {
    return { name, value: `<${(error as Error).message}>` };
  }
}
