/** Type checking of unary and binary operators, on rvalue operands. */
import type * as ast from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import { createBoolConstant, createConstantExpression } from "./constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import {
  convertToIndex,
  convertToNumeric,
  convertToPointer,
  getPromotedType,
  isTestable,
  isZero,
  promoteInteger,
} from "./conversions.ts";
import { foldBinary, foldComparison, foldUnary } from "./folding.ts";
import {
  convertToCommonType,
  findCommonNumericType,
  findCommonPointerType,
  type Operands,
  rejectOperands,
} from "./operands.ts";
import { trackArithmetic } from "./size-wrap.ts";
import type { ArithmeticOperator, ComparisonOperator, Expression } from "./typed-tree.ts";
import {
  type CType,
  getCTypeSize,
  getElementScalar,
  getIntegerTypeOfSize,
  getVectorType,
  isComplete,
  isInteger,
  isNumeric,
  isSameType,
  type NumericType,
  scalars,
  type VectorType,
} from "./types.ts";

function hasIntegerLanes(type: CType): boolean {
  return isNumeric(type) && !getElementScalar(type).isFloat;
}

export function checkBinaryOperation(context: Context, operator: ast.BinaryOperator, operands: Operands): Expression {
  const { left, right, span } = operands;
  if (isInvalid(left) || isInvalid(right)) return createErrorExpression(span);
  switch (operator) {
    case ",":
      return { kind: "comma", left, right, type: right.type, span };
    case "&&":
    case "||":
      return checkLogicalOperation(context, operator, operands);
    case "==":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=":
      return checkComparison(context, operator, operands);
    case "<<":
    case ">>":
      return checkShift(context, operator, operands);
    case "+":
    case "-":
      if (left.type.kind === "pointer" || right.type.kind === "pointer") {
        return checkPointerArithmetic(context, operator, operands);
      }
      break;
    case "*":
    case "/":
      break;
    default:
      if (!hasIntegerLanes(left.type) || !hasIntegerLanes(right.type)) return rejectOperands(context, operands);
  }
  const type = findCommonNumericType(context, operands);
  if (!type) return createErrorExpression(span);
  if ((operator === "/" || operator === "%") && isZero(right) && hasIntegerLanes(type)) {
    context.warnIfReachable(
      operands.operatorSpan,
      `${operator === "/" ? "division" : "remainder"} by zero is undefined`,
    );
  }
  return createArithmetic(operator, operands, type);
}

function createArithmetic(operator: ArithmeticOperator, operands: Operands, type: NumericType): Expression {
  const left = convertToNumeric(operands.left, type);
  const right = convertToNumeric(operands.right, type);
  let result: Expression = { kind: "binary", operator, left, right, type, span: operands.span };
  if (left.kind === "constant" && right.kind === "constant") {
    const value = foldBinary(operator, left.value, right.value, left.type);
    if (value !== undefined) result = createConstantExpression(left.type, value, operands.span);
  }
  return trackArithmetic(result, operator, operands.left, operands.right);
}

function checkShift(context: Context, operator: "<<" | ">>", operands: Operands): Expression {
  const { type } = operands.left;
  const count = operands.right.type;
  if (!isNumeric(type) || !hasIntegerLanes(type) || !hasIntegerLanes(count)) return rejectOperands(context, operands);
  if (count.kind === "vector" && (type.kind !== "vector" || type.width !== count.width)) {
    return rejectOperands(context, operands, "vector operands do not have the same number of elements");
  }
  return createArithmetic(operator, operands, type.kind === "scalar" ? getPromotedType(type) : type);
}

function checkPointerArithmetic(context: Context, operator: "+" | "-", operands: Operands): Expression {
  const { left, right, span } = operands;
  const [pointer, other] = left.type.kind === "pointer" || operator === "-" ? [left, right] : [right, left];
  const { type } = pointer;
  if (type.kind !== "pointer") return rejectOperands(context, operands);
  if (!isComplete(type.pointee) && type.pointee.kind !== "void") {
    return context.reportError(span, `arithmetic on a pointer to an incomplete type ${quoteType(type.pointee)}`);
  }
  const stride = getCTypeSize(type.pointee);
  if (isInteger(other.type)) {
    return { kind: "pointerOffset", operator, pointer, index: convertToIndex(other), stride, type, span };
  }
  if (operator === "+" || other.type.kind !== "pointer" || stride === 0) return rejectOperands(context, operands);
  if (!isSameType(type.pointee, other.type.pointee)) {
    return rejectOperands(context, operands, "operands are not pointers to compatible types");
  }
  const common = findCommonPointerType(context, operands);
  if (!common) return createErrorExpression(span);
  const pointers = { left: convertToPointer(left, common), right: convertToPointer(right, common) };
  return { kind: "pointerDifference", ...pointers, stride, type: scalars.int, span };
}

function getMaskType({ element, width }: VectorType): VectorType {
  return getVectorType(getIntegerTypeOfSize(element.size, true), width);
}

function checkComparison(context: Context, operator: ComparisonOperator, operands: Operands): Expression {
  const { span } = operands;
  const hasPointer = operands.left.type.kind === "pointer" || operands.right.type.kind === "pointer";
  const type = hasPointer ? findCommonPointerType(context, operands) : findCommonNumericType(context, operands);
  if (!type) return createErrorExpression(span);
  const left = convertToCommonType(operands.left, type);
  const right = convertToCommonType(operands.right, type);
  if (type.kind === "vector") return { kind: "compare", operator, left, right, type: getMaskType(type), span };
  if (left.kind === "constant" && right.kind === "constant") {
    return createConstantExpression(scalars.int, foldComparison(operator, left.value, right.value) ? 1n : 0n, span);
  }
  return convertToNumeric({ kind: "compare", operator, left, right, type: scalars.bool, span }, scalars.int);
}

function compareLanesWithZero(operator: "==" | "!=", value: Expression, type: VectorType): Expression {
  const { span } = value;
  const right = convertToNumeric(createConstantExpression(scalars.int, 0n, span), type);
  return { kind: "compare", operator, left: convertToNumeric(value, type), right, type: getMaskType(type), span };
}

function checkLogicalOperation(context: Context, operator: "&&" | "||", operands: Operands): Expression {
  const { span } = operands;
  if (!isTestable(operands.left) || !isTestable(operands.right)) {
    const type = findCommonNumericType(context, operands);
    if (type?.kind !== "vector") return createErrorExpression(span);
    const left = compareLanesWithZero("!=", operands.left, type);
    const right = compareLanesWithZero("!=", operands.right, type);
    return { kind: "binary", operator: operator === "&&" ? "&" : "|", left, right, type: getMaskType(type), span };
  }
  const left = convertToNumeric(operands.left, scalars.bool);
  const right = convertToNumeric(operands.right, scalars.bool);
  if (left.kind === "constant")
    return convertToNumeric(isZero(left) === (operator === "&&") ? left : right, scalars.int);
  return convertToNumeric({ kind: "logical", operator, left, right, type: scalars.bool, span }, scalars.int);
}

export function checkUnaryOperation(
  context: Context,
  operator: "+" | "-" | "~" | "!",
  value: Expression,
  span: Span,
): Expression {
  if (isInvalid(value)) return value;
  if (operator === "!" && value.type.kind === "vector") return compareLanesWithZero("==", value, value.type);
  if (operator === "!" && isTestable(value)) {
    const operand = convertToNumeric(value, scalars.bool);
    const negation: Expression = { kind: "not", operand, type: scalars.bool, span };
    return convertToNumeric(
      operand.kind === "constant" ? createBoolConstant(isZero(operand), span) : negation,
      scalars.int,
    );
  }
  const operand = promoteInteger(value);
  const { type } = operand;
  if (operator === "!" || !isNumeric(type) || (operator === "~" && !hasIntegerLanes(type))) {
    return context.reportError(span, `invalid argument type ${quoteType(type)} to unary expression`);
  }
  if (operator === "+") return operand;
  const result: Expression =
    operand.kind === "constant"
      ? createConstantExpression(operand.type, foldUnary(operator, operand.value, operand.type), span)
      : { kind: "unary", operator, operand, type, span };
  // `-x` is `0 - x`, and `~x` is `-1 - x`.
  return trackArithmetic(
    result,
    "-",
    createConstantExpression(scalars.int, operator === "-" ? 0n : -1n, span),
    operand,
  );
}
