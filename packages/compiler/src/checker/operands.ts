/** Finds the common type of two operands. */
import type { Span } from "../source/source-file.ts";
import { isUnderaligned } from "./alignment.ts";
import { type Context, quoteType } from "./context.ts";
import {
  arePointeesCompatible,
  convertToNumeric,
  convertToPointer,
  enclosesSpace,
  getCommonScalarType,
  isNullPointer,
} from "./conversions.ts";
import { checkSizeWidening } from "./size-wrap.ts";
import type { Expression } from "./typed-tree.ts";
import {
  createPointerType,
  getPointeeAlignment,
  isInteger,
  isNumeric,
  isSameType,
  type NumericType,
  type PointerType,
  voidType,
} from "./types.ts";

/** Two operands, the span of the whole expression, and that of its operator. */
export interface Operands {
  readonly left: Expression;
  readonly right: Expression;
  readonly span: Span;
  readonly operatorSpan: Span;
}

export function rejectOperands(
  context: Context,
  operands: Operands,
  reason = "invalid operands to binary expression",
): Expression {
  const { left, right, operatorSpan } = operands;
  const message = `${reason} (${quoteType(left.type)} and ${quoteType(right.type)})`;
  return context.reportError(operatorSpan, message, { ranges: [left.span, right.span] });
}

/** The common type of two numeric operands. Returns undefined after reporting a mismatch. */
export function findCommonNumericType(context: Context, operands: Operands): NumericType | undefined {
  const { left, right } = operands;
  const a = left.type;
  const b = right.type;
  checkSizeWidening(context, left, b);
  checkSizeWidening(context, right, a);
  if (a.kind === "scalar" && b.kind === "scalar") return getCommonScalarType(a, b);
  if (a.kind === "vector" && a === b) return a;
  const [vector, other] = a.kind === "vector" ? [a, right] : [b, left];
  if (vector.kind !== "vector" || !isNumeric(other.type)) rejectOperands(context, operands);
  else if (other.type.kind === "vector") {
    rejectOperands(context, operands, "implicit conversions between vector types are not permitted");
  } else {
    const { isFloat, size } = other.type;
    const { element } = vector;
    const outranks = isFloat === element.isFloat ? size > element.size && other.kind !== "constant" : isFloat;
    if (!outranks) return vector;
    rejectOperands(context, operands, "scalar operand type has greater rank than the type of the vector element");
  }
  return undefined;
}

/** The common type of a pointer and another pointer or an integer. Returns undefined after reporting a mismatch. */
export function findCommonPointerType(context: Context, operands: Operands): PointerType | undefined {
  const { left, right, operatorSpan } = operands;
  const a = left.type;
  const b = right.type;
  if (a.kind === "pointer" && isNullPointer(right)) return a;
  if (b.kind === "pointer" && isNullPointer(left)) return b;
  if (a.kind !== "pointer" || b.kind !== "pointer") {
    const [pointer, other] = a.kind === "pointer" ? [a, b] : [b, a];
    if (pointer.kind === "pointer" && isInteger(other)) {
      context.reportWarning(operatorSpan, `pointer/integer type mismatch (${quoteType(a)} and ${quoteType(b)})`);
      return pointer;
    }
    rejectOperands(context, operands);
    return undefined;
  }
  const space = enclosesSpace(context, a.space, b.space) ? a.space : b.space;
  if (!enclosesSpace(context, space, a.space)) {
    rejectOperands(context, operands, "operands are pointers to non-overlapping address spaces");
    return undefined;
  }
  if (!arePointeesCompatible(a, b))
    context.reportWarning(operatorSpan, `pointer type mismatch (${quoteType(a)} and ${quoteType(b)})`);
  const pointee = isSameType(a.pointee, b.pointee) ? a.pointee : voidType;
  const qualifiers = { space, isConst: a.isConst || b.isConst, isVolatile: a.isVolatile || b.isVolatile };
  const alignments = [a, b].filter(isUnderaligned).map(getPointeeAlignment);
  return createPointerType(pointee, qualifiers, alignments.length > 0 ? Math.min(...alignments) : undefined);
}

export function convertToCommonType(value: Expression, type: NumericType | PointerType): Expression {
  return type.kind === "pointer" ? convertToPointer(value, type) : convertToNumeric(value, type);
}
