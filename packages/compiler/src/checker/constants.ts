/** Evaluates the constant expressions that are not folded: vectors, reinterpretations and addresses. */
import { at } from "../arrays.ts";
import type { Span } from "../source/source-file.ts";
import { convertValue, foldBinary, foldComparison, foldUnary, readScalar, writeScalar } from "./folding.ts";
import type {
  ConditionalExpression,
  ConstantExpression,
  ConvertExpression,
  Expression,
  Lvalue,
  ScalarValue,
  VariableSymbol,
} from "./typed-tree.ts";
import {
  type CType,
  getCTypeSize,
  getElementScalar,
  getVectorWidth,
  isNumeric,
  type ScalarType,
  scalars,
} from "./types.ts";

type Lanes = readonly ScalarValue[];

export function createConstantExpression(type: ScalarType, value: ScalarValue, span: Span): ConstantExpression {
  return { kind: "constant", type, value, span };
}

export function createBoolConstant(value: boolean, span: Span): ConstantExpression {
  return createConstantExpression(scalars.bool, value ? 1n : 0n, span);
}

/** The scalar type of each lane. Samplers and pointers are one word. */
export function getLaneScalarType(type: CType): ScalarType {
  return isNumeric(type) ? getElementScalar(type) : scalars.uint;
}

export function evaluateInteger(expression: Expression): bigint | undefined {
  const value = expression.type.kind === "scalar" ? evaluateLanes(expression)?.[0] : undefined;
  return typeof value === "bigint" ? value : undefined;
}

/** The value of a constant scalar, vector or sampler. */
export function evaluateLanes(expression: Expression): Lanes | undefined {
  const element = getLaneScalarType(expression.type);
  switch (expression.kind) {
    case "constant":
      return [expression.value];
    case "load":
      return evaluateLoad(expression.lvalue);
    case "convert":
      return evaluateConversion(expression);
    case "unary":
      return evaluateLanes(expression.operand)?.map((lane) => foldUnary(expression.operator, lane, element));
    case "binary":
      return zipLanes(expression, (left, right) => foldBinary(expression.operator, left, right, element));
    case "compare": {
      const trueValue = expression.type.kind === "vector" ? -1n : 1n;
      return zipLanes(expression, (left, right) => (foldComparison(expression.operator, left, right) ? trueValue : 0n));
    }
    case "vector": {
      const lanes = expression.parts.flatMap(evaluateLanes);
      return lanes.every((lane) => lane !== undefined) ? lanes : undefined;
    }
    case "not":
      return evaluateLanes(expression.operand)?.map((lane) => (lane ? 0n : 1n));
    case "logical":
      return zipLanes(expression, (left, right) => (expression.operator === "&&" ? left && right : left || right));
    case "conditional":
    case "select":
      return evaluateConditional(expression);
    case "swizzle":
      return selectLanes(evaluateLanes(expression.operand), expression.indices);
    default:
      return undefined;
  }
}

function zipLanes(
  operands: { readonly left: Expression; readonly right: Expression },
  combine: (left: ScalarValue, right: ScalarValue) => ScalarValue | undefined,
): Lanes | undefined {
  const right = evaluateLanes(operands.right);
  const lanes = right && evaluateLanes(operands.left)?.map((lane, index) => combine(lane, at(right, index)));
  return lanes?.every((lane) => lane !== undefined) ? lanes : undefined;
}

function evaluateConditional({ kind, condition, consequent, alternate }: ConditionalExpression): Lanes | undefined {
  const tests = evaluateLanes(condition);
  if (!tests) return undefined;
  if (kind === "conditional") return evaluateLanes(tests[0] ? consequent : alternate);
  const topBit = 1n << BigInt(getLaneScalarType(condition.type).size * 8 - 1);
  const [ifSet, ifClear] = [evaluateLanes(consequent), evaluateLanes(alternate)];
  return ifSet && ifClear && tests.map((test, lane) => at(BigInt(test) & topBit ? ifSet : ifClear, lane));
}

function selectLanes(lanes: Lanes | undefined, indices: readonly number[]): Lanes | undefined {
  return lanes && indices.map((index) => lanes[index] ?? at(lanes, 0));
}

function evaluateLoad(lvalue: Lvalue): Lanes | undefined {
  if (lvalue.kind === "variable") return lvalue.symbol.knownValue;
  if (lvalue.kind === "components") return selectLanes(evaluateLoad(lvalue.base), lvalue.indices);
  if ((lvalue.space !== "constant" && lvalue.space !== "global") || !isNumeric(lvalue.type)) return undefined;
  const address = evaluateLvalueAddress(lvalue);
  const bytes = address?.target?.data?.bytes;
  if (!bytes || address.offset < 0 || address.offset + getCTypeSize(lvalue.type) > bytes.length) return undefined;
  return readLanes(new DataView(bytes.buffer), address.offset, lvalue.type);
}

function evaluateConversion({ conversion, operand, type }: ConvertExpression): Lanes | undefined {
  if (conversion === "pointerToInteger") {
    const address = evaluateAddress(operand);
    return address && !address.target ? [BigInt(address.offset >>> 0)] : undefined;
  }
  const lanes = type.kind === "pointer" || type.kind === "void" ? undefined : evaluateLanes(operand);
  if (!lanes) return undefined;
  if (conversion === "splat" && type.kind === "vector") return new Array(type.width).fill(lanes[0]);
  if (conversion !== "reinterpret") return lanes.map((lane) => convertValue(lane, getLaneScalarType(type)));
  const view = new DataView(new ArrayBuffer(getCTypeSize(type)));
  writeLanes(view, 0, lanes, operand.type);
  return readLanes(view, 0, type);
}

export function writeLanes(view: DataView, offset: number, lanes: Lanes, type: CType): void {
  const element = getLaneScalarType(type);
  for (const [index, lane] of lanes.entries()) writeScalar(view, offset + index * element.size, lane, element);
}

function readLanes(view: DataView, offset: number, type: CType): Lanes {
  const element = getLaneScalarType(type);
  const length = isNumeric(type) ? getVectorWidth(type) : 1;
  return Array.from({ length }, (_, index) => readScalar(view, offset + index * element.size, element));
}

/** A byte offset from the static variable `target`, or from null if `target` is undefined. */
export interface AddressConstant {
  readonly target: VariableSymbol | undefined;
  readonly offset: number;
}

export function evaluateAddress(expression: Expression): AddressConstant | undefined {
  switch (expression.kind) {
    case "null":
      return { target: undefined, offset: 0 };
    case "address":
      return evaluateLvalueAddress(expression.lvalue);
    case "convert": {
      if (expression.conversion === "pointer") return evaluateAddress(expression.operand);
      return offsetAddress({ target: undefined, offset: 0 }, expression.operand, 1);
    }
    case "pointerOffset": {
      const { pointer, index, stride, operator } = expression;
      return offsetAddress(evaluateAddress(pointer), index, operator === "+" ? stride : -stride);
    }
    default:
      return undefined;
  }
}

export function evaluateLvalueAddress(lvalue: Lvalue): AddressConstant | undefined {
  switch (lvalue.kind) {
    case "variable":
      return lvalue.symbol.storage === "static" ? { target: lvalue.symbol, offset: 0 } : undefined;
    case "dereference":
      return evaluateAddress(lvalue.pointer);
    case "member": {
      const base = evaluateLvalueAddress(lvalue.base);
      return base && { target: base.target, offset: base.offset + lvalue.field.offset };
    }
    case "element":
      return offsetAddress(evaluateLvalueAddress(lvalue.base), lvalue.index, getCTypeSize(lvalue.type));
    default:
      return undefined;
  }
}

function offsetAddress(
  base: AddressConstant | undefined,
  index: Expression,
  stride: number,
): AddressConstant | undefined {
  const count = base && evaluateInteger(index);
  if (!base || count === undefined) return undefined;
  return { target: base.target, offset: base.offset + Number(count) * stride };
}
