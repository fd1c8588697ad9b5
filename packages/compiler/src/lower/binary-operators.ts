/**
 * Binary operators. A chain such as `a + b + c` is a left-deep tree of unbounded depth, so it is lowered iteratively.
 */

import { at } from "../arrays.ts";
import type {
  BinaryExpression,
  BuiltinExpression,
  CommaExpression,
  CompareExpression,
  Expression,
  LogicalExpression,
} from "../checker/typed-tree.ts";
import { getElementScalar } from "../checker/types.ts";
import type { Value } from "../ir/nodes.ts";
import { bool } from "../ir/values.ts";
import { callLibrary } from "./builtins/call.ts";
import { emitSelectOrBranch } from "./conditionals.ts";
import { lowerExpression, lowerForEffects } from "./expressions.ts";
import { isHalf, narrowToHalf, widenHalf } from "./half.ts";
import { emitArithmetic, emitComparison, emitFloatNegation, emitLaneMask, isAggregate } from "./scalars.ts";
import type { Scope } from "./scope.ts";

type ChainNode = BinaryExpression | CompareExpression | LogicalExpression | CommaExpression;
type Lanes = readonly Value[];

function isChainNode(expression: Expression): expression is ChainNode {
  const { kind } = expression;
  return kind === "binary" || kind === "compare" || kind === "logical" || kind === "comma";
}

export function lowerChain(scope: Scope, last: ChainNode): Lanes {
  const nodes: ChainNode[] = [];
  let first: Expression = last;
  for (; isChainNode(first) && !isAggregate(first.type); first = first.left) nodes.push(first);

  let lanes: Lanes = [];
  if (isAggregate(first.type)) lowerForEffects(scope, first);
  else lanes = lowerExpression(scope, first);
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    const next = nodes.at(-1);
    if (isProduct(node) && next && isContractibleSum(scope, next)) {
      nodes.pop();
      const factor = lowerExpression(scope, node.right);
      lanes = emitMultiplyAdd(
        scope,
        next,
        lanes,
        factor,
        negateIfSubtracted(scope, next, lowerExpression(scope, next.right)),
      );
    } else {
      lanes = applyOperator(scope, node, lanes);
    }
  }
  return lanes;
}

function applyOperator(scope: Scope, node: ChainNode, left: Lanes): Lanes {
  const { builder } = scope;
  if (node.kind === "comma") return lowerExpression(scope, node.right);
  if (node.kind === "logical") return [lowerShortCircuit(scope, node, at(left, 0))];
  if (isContractibleSum(scope, node) && isProduct(node.right)) {
    const factor = negateIfSubtracted(scope, node, lowerExpression(scope, node.right.left));
    return emitMultiplyAdd(scope, node, factor, lowerExpression(scope, node.right.right), left);
  }
  if (isReciprocalSqrt(scope, node, left)) return lowerExpression(scope, { ...node.right, name: "rsqrt" });
  return lowerExpression(scope, node.right).map((right, lane) => {
    if (node.kind === "binary") return emitBinary(scope, node, at(left, lane), right);
    const comparison = emitComparison(builder, node.operator, node.left.type, at(left, lane), right);
    return node.type.kind === "vector" ? emitLaneMask(builder, comparison, node.type) : comparison;
  });
}

function emitBinary(scope: Scope, { operator, type: resultType, span }: BinaryExpression, a: Value, b: Value): Value {
  const type = getElementScalar(resultType);
  const { isLibrary, library } = scope.program;
  // With a dividend of at most 1, a huge divisor yields a subnormal, which may be flushed to zero anyway.
  const isSafe = isHalf(type) || isConstantUpTo(a, 1) || isConstantUpTo(b, 2 ** 126);
  const needsLibrary = library.roundsDivisionInSoftware || (library.guardsDivision && !isSafe);
  if (operator !== "/" || (a.type !== "f32" && !isHalf(type)) || isLibrary || !needsLibrary) {
    return emitArithmetic(scope.builder, operator, type, a, b);
  }
  const operands = [a, b].map((lane) => ({ type, lanes: [lane] }));
  return at(callLibrary({ scope, name: "__divide", arguments: operands, type, span }), 0);
}

/** Matches `1 / sqrt(x)`. A GPU's single `rsqrt` instruction is more accurate than the two operations. */
function isReciprocalSqrt(
  scope: Scope,
  node: ChainNode,
  left: Lanes,
): node is BinaryExpression & { readonly right: BuiltinExpression } {
  const { right } = node;
  const isOne = (lane: Value): boolean => lane.kind === "constant" && lane.type === "f32" && lane.value === 1;
  const dividesByRoot =
    node.kind === "binary" && node.operator === "/" && right.kind === "builtin" && right.name === "sqrt";
  return dividesByRoot && scope.contractsFloats && !scope.program.library.roundsDivisionOnRequest && left.every(isOne);
}

function isConstantUpTo(value: Value, magnitude: number): boolean {
  return value.kind === "constant" && Math.abs(Number(value.value)) <= magnitude;
}

function lowerShortCircuit(scope: Scope, { operator, right, span }: LogicalExpression, left: Value): Value {
  const { builder } = scope;
  const evaluated = builder.buildRegion(() => lowerExpression(scope, right));
  const skipped = { instructions: [], yields: [bool(operator === "||")] };
  const [consequent, alternate] = operator === "&&" ? [evaluated, skipped] : [skipped, evaluated];
  const combine = (): Value => builder.op(operator === "&&" ? "and" : "or", left, at(evaluated.yields, 0));
  return at(
    emitSelectOrBranch(builder, { condition: left, consequent, alternate, location: scope.locate(span) }, combine),
    0,
  );
}

type Product = BinaryExpression & { readonly operator: "*" };
type Sum = BinaryExpression & { readonly operator: "+" | "-" };

function isProduct(expression: Expression): expression is Product {
  return expression.kind === "binary" && expression.operator === "*";
}

function isContractibleSum(scope: Scope, node: ChainNode): node is Sum {
  const isSum = node.kind === "binary" && (node.operator === "+" || node.operator === "-");
  return isSum && scope.contractsFloats && getElementScalar(node.type).isFloat;
}

/** Returns `lanes`, the right operand of `sum`, negated if `sum` is a subtraction. */
function negateIfSubtracted({ builder }: Scope, sum: Sum, lanes: Lanes): Lanes {
  return sum.operator === "-" ? lanes.map((lane) => emitFloatNegation(builder, lane, sum.type)) : lanes;
}

function emitMultiplyAdd({ builder }: Scope, { type }: Sum, a: Lanes, b: Lanes, c: Lanes): Lanes {
  return a.map((_, index) => {
    const operands = [a, b, c].map((lanes) => widenHalf(builder, at(lanes, index), type));
    return narrowToHalf(builder, builder.op("mad", ...operands), type);
  });
}
