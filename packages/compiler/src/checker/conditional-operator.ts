/** The typing of `?:`, which selects lane by lane when its condition is a vector. */
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertToNumeric, createConversion, isTestable, isZero } from "./conversions.ts";
import {
  convertToCommonType,
  findCommonNumericType,
  findCommonPointerType,
  type Operands,
  rejectOperands,
} from "./operands.ts";
import type { Expression } from "./typed-tree.ts";
import { getVectorType, isNumeric, isSameType, scalars, type VectorType, voidType } from "./types.ts";

/** `branches` are the second and third operands. */
export function checkConditionalOperation(context: Context, test: Expression, branches: Operands): Expression {
  const { span } = branches;
  if (isInvalid(test) || isInvalid(branches.left) || isInvalid(branches.right)) return createErrorExpression(span);
  if (test.type.kind === "vector") return checkVectorSelect(context, test, test.type, branches);
  if (!isTestable(test)) {
    return context.reportError(
      test.span,
      `used type ${quoteType(test.type)} where arithmetic or pointer type is required`,
    );
  }
  const unified = unifyBranches(context, branches);
  if (!unified) return createErrorExpression(span);
  const [consequent, alternate] = unified;
  const condition = convertToNumeric(test, scalars.bool);
  if (condition.kind === "constant") return isZero(condition) ? alternate : consequent;
  return { kind: "conditional", condition, consequent, alternate, type: consequent.type, span };
}

function unifyBranches(context: Context, branches: Operands): [Expression, Expression] | undefined {
  const { left, right } = branches;
  const kinds = [left.type.kind, right.type.kind];
  if (kinds.includes("void"))
    return [createConversion("toVoid", left, voidType), createConversion("toVoid", right, voidType)];
  if (kinds.includes("pointer") || (isNumeric(left.type) && isNumeric(right.type))) {
    const type = kinds.includes("pointer")
      ? findCommonPointerType(context, branches)
      : findCommonNumericType(context, branches);
    return type && [convertToCommonType(left, type), convertToCommonType(right, type)];
  }
  if (isSameType(left.type, right.type)) return [left, right];
  rejectOperands(context, branches, "incompatible operand types");
  return undefined;
}

function checkVectorSelect(context: Context, condition: Expression, mask: VectorType, branches: Operands): Expression {
  const { left, right, span } = branches;
  if (mask.element.isFloat) {
    return context.reportError(condition.span, `used type ${quoteType(mask)} where floating point type is not allowed`);
  }
  // Scalar branches are not promoted here, so that `char4 ? a : b` works on two chars.
  const common =
    left.type === right.type && isNumeric(left.type) ? left.type : findCommonNumericType(context, branches);
  if (!common) return createErrorExpression(span);
  const type = common.kind === "vector" ? common : getVectorType(common, mask.width);
  if (type.width !== mask.width || type.element.size !== mask.element.size) {
    const requirement = type.width === mask.width ? "elements of the same size" : "the same number of elements";
    return context.reportError(
      span,
      `vector condition type ${quoteType(mask)} and result type ${quoteType(type)} do not have ${requirement}`,
    );
  }
  return {
    kind: "select",
    condition,
    consequent: convertToNumeric(left, type),
    alternate: convertToNumeric(right, type),
    type,
    span,
  };
}
