import { getCTypeSize, type typed } from "@ndrange/compiler";
import { getChildNodes, getConstantCondition, getInitializerEntries } from "../children.ts";
import type { AnalysisContext } from "./context.ts";
import {
  type Address,
  createScalarFacts,
  deriveFacts,
  extractFacts,
  type Fact,
  type Facts,
  findDivergenceSource,
  insertFacts,
  joinFacts,
  selectLanes,
  taintFacts,
  uniform,
} from "./facts.ts";

export function evaluateExpression(context: AnalysisContext, node: typed.Expression): Facts {
  context.flow.consumeSteps(1);
  switch (node.kind) {
    case "load":
      return loadFacts(context, node.lvalue, evaluateAddress(context, node.lvalue));
    case "address":
      return createScalarFacts(evaluateAddress(context, node.lvalue));
    case "current":
      return context.current ?? uniform;
    case "assign":
    case "update": {
      const address = evaluateAddress(context, node.lvalue);
      const current = node.kind === "update" ? loadFacts(context, node.lvalue, address) : context.current;
      return storeFacts(context, node.lvalue, address, evaluateExpression({ ...context, current }, node.value));
    }
    case "convert": {
      const facts = evaluateExpression(context, node.operand);
      const keepsValue = node.conversion === "pointer" || (node.conversion === "arithmetic" && isWideInteger(node));
      return keepsValue ? facts : deriveFacts(node.type, [[node.operand.type, facts]]);
    }
    case "binary":
    case "compare": {
      const [left, right] = [evaluateExpression(context, node.left), evaluateExpression(context, node.right)];
      if (context.geometry.hasUniformResult(node, left, right)) return uniform;
      return deriveFacts(node.type, [
        [node.left.type, left],
        [node.right.type, right],
      ]);
    }
    case "logical":
      return node.operator === "&&"
        ? evaluateConditional(context, node.left, node.right)
        : evaluateConditional(context, node.left, undefined, node.right);
    case "conditional":
      return evaluateConditional(context, node.condition, node.consequent, node.alternate);
    case "comma":
      evaluateExpression(context, node.left);
      return evaluateExpression(context, node.right);
    case "pointerOffset": {
      const pointer = evaluateExpression(context, node.pointer);
      const base = { source: findDivergenceSource(pointer), pointsTo: pointer.get(0)?.pointsTo };
      return createScalarFacts(
        applyIndex(context, base, node.index, node.operator === "+" ? node.stride : -node.stride),
      );
    }
    case "vector":
      return joinLanes(context, node);
    case "swizzle":
      return selectLanes(evaluateExpression(context, node.operand), node.type, node.indices);
    case "statements":
      for (const statement of node.statements) context.runStatement(context, statement);
      return node.result ? evaluateExpression(context, node.result) : uniform;
    case "call":
      return evaluateCall(context, node);
    default: {
      const operands = getChildNodes(node) as readonly typed.Expression[];
      const result = deriveFacts(
        node.type,
        operands.map((operand) => [operand.type, evaluateExpression(context, operand)]),
      );
      if (node.kind !== "builtin") return result;
      context.onBuiltin(node);
      return context.geometry.getBuiltinFacts(node) ?? result;
    }
  }
}

export function evaluateInitializer(context: AnalysisContext, initializer: typed.Initializer | undefined): Facts {
  if (initializer?.kind === "value") return evaluateExpression(context, initializer.value);
  return getInitializerEntries(initializer).reduce((aggregate, { offset, value }) => {
    context.flow.consumeSteps(aggregate.size);
    return insertFacts(aggregate, offset, getCTypeSize(value.type), evaluateExpression(context, value));
  }, uniform);
}

/** Analyzes both sides of a branch, and returns the facts of `condition`. */
export function runBranch(
  context: AnalysisContext,
  condition: typed.Expression,
  consequent: () => void,
  alternate: () => void,
): Facts {
  const { flow } = context;
  const constantCondition = getConstantCondition(condition);
  const facts = evaluateExpression(context, condition);
  const [otherwise, end] = [{}, {}];
  flow.runUnderCondition(condition.span, findDivergenceSource(facts), () => {
    if (constantCondition === undefined) flow.forkTo(otherwise);
    else if (!constantCondition) flow.jumpTo(otherwise);
    consequent();
    flow.jumpTo(end);
    flow.mergeJumpsTo(otherwise);
    alternate();
    flow.mergeJumpsTo(end);
  });
  return facts;
}

function isWideInteger({ type }: typed.Expression): boolean {
  return type.kind === "scalar" && !type.isFloat && type.size >= 4;
}

function evaluateConditional(
  context: AnalysisContext,
  test: typed.Expression,
  consequent?: typed.Expression,
  alternate?: typed.Expression,
): Facts {
  const results: Facts[] = [];
  const createBranch = (value?: typed.Expression) => (): void => {
    if (context.flow.isReached) results.push(value ? evaluateExpression(context, value) : uniform);
  };
  const condition = runBranch(context, test, createBranch(consequent), createBranch(alternate));
  return taintFacts(results.reduce(joinFacts, results[0] ?? uniform), findDivergenceSource(condition));
}

function joinLanes(context: AnalysisContext, { parts, type }: typed.VectorExpression): Facts {
  let [aggregate, offset] = [uniform, 0];
  for (const part of parts) {
    const size = (part.type.kind === "vector" ? part.type.width : 1) * type.element.size;
    aggregate = insertFacts(aggregate, offset, size, evaluateExpression(context, part));
    offset += size;
  }
  return aggregate;
}

function evaluateCall(context: AnalysisContext, node: typed.CallExpression): Facts {
  const { calls } = context.flow;
  const args = node.arguments.map((argument) => evaluateExpression(context, argument));
  const { definition } = node.callee;
  if (!definition || !context.flow.isReached || calls.some(({ callee }) => callee === node.callee)) return uniform;
  calls.push(node);
  const result = context.runFunction(context, definition, args);
  calls.pop();
  return result;
}

/**
 * Returns the fact for the address of `lvalue`. Only private variables are tracked; other memory is assumed uniform.
 */
function evaluateAddress(context: AnalysisContext, lvalue: typed.Lvalue): Fact {
  switch (lvalue.kind) {
    case "temporary":
      context.flow.setFacts(lvalue.symbol, evaluateInitializer(context, lvalue.initializer));
      return { pointsTo: { symbol: lvalue.symbol, offset: 0 } };
    case "variable":
      return lvalue.space === "private" ? { pointsTo: { symbol: lvalue.symbol, offset: 0 } } : {};
    case "dereference": {
      const pointer = evaluateExpression(context, lvalue.pointer);
      return { source: findDivergenceSource(pointer), pointsTo: pointer.get(0)?.pointsTo };
    }
    case "member":
      return applyOffset(evaluateAddress(context, lvalue.base), lvalue.field.offset);
    case "element":
      return applyIndex(context, evaluateAddress(context, lvalue.base), lvalue.index, getCTypeSize(lvalue.type));
    case "components":
      return evaluateAddress(context, lvalue.base);
  }
}

function applyIndex(context: AnalysisContext, base: Fact, index: typed.Expression, stride: number): Fact {
  const source = findDivergenceSource(evaluateExpression(context, index)) ?? base.source;
  return applyOffset({ ...base, source }, index.kind === "constant" ? Number(index.value) * stride : undefined);
}

function applyOffset({ source, pointsTo }: Fact, bytes: number | undefined): Fact {
  if (!pointsTo) return { source };
  const offset = pointsTo.offset === undefined || bytes === undefined ? undefined : pointsTo.offset + bytes;
  return { source, pointsTo: { symbol: pointsTo.symbol, offset } };
}

function loadFacts({ flow }: AnalysisContext, lvalue: typed.Lvalue, { source, pointsTo }: Fact): Facts {
  const { type } = lvalue.kind === "components" ? lvalue.base : lvalue;
  const aggregate = pointsTo
    ? extractFacts(flow.getFacts(pointsTo.symbol), pointsTo.offset, getCTypeSize(type))
    : uniform;
  return taintFacts(
    lvalue.kind === "components" ? selectLanes(aggregate, lvalue.type, lvalue.indices) : aggregate,
    source,
  );
}

/** A store under divergent control flow makes the stored value varying. */
function storeFacts(context: AnalysisContext, lvalue: typed.Lvalue, address: Fact, value: Facts): Facts {
  const stored = taintFacts(value, address.source ?? context.flow.divergence?.source);
  if (lvalue.kind !== "components") writeVariable(context, address.pointsTo, getCTypeSize(lvalue.type), stored);
  else {
    const size = getCTypeSize(lvalue.type.kind === "vector" ? lvalue.type.element : lvalue.type);
    for (const [index, lane] of lvalue.indices.entries()) {
      writeVariable(
        context,
        applyOffset(address, lane * size).pointsTo,
        size,
        extractFacts(stored, index * size, size),
      );
    }
  }
  return value;
}

function writeVariable({ flow }: AnalysisContext, address: Address | undefined, size: number, value: Facts): void {
  if (!address) return;
  const { symbol, offset } = address;
  const isWhole = offset === 0 && size === getCTypeSize(symbol.type);
  flow.setFacts(symbol, isWhole ? value : insertFacts(flow.getFacts(symbol), offset, size, value));
}
