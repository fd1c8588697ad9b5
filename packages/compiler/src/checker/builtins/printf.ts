/** The arguments of `printf`, checked against its format with clang's warnings. */
import {
  type Conversion,
  decodeCString,
  getArgumentConsumers,
  getLengthModifierSize,
  maximumFieldWidth,
  parseFormat,
} from "../../printf/format.ts";
import { evaluateAddress, getLaneScalarType } from "../constants.ts";
import { type Context, isInvalid, quoteType } from "../context.ts";
import { promoteInteger } from "../conversions.ts";
import type { Expression } from "../typed-tree.ts";
import {
  type CType,
  createPointerType,
  getIntegerTypeOfSize,
  getNumericType,
  getVectorWidth,
  isInteger,
  isNumeric,
  scalars,
  vectorWidths,
  voidType,
} from "../types.ts";

/** The constant string that `pointer` addresses, if known. */
export function getLiteralText(pointer: Expression): string | undefined {
  const address = pointer.type.kind === "pointer" ? evaluateAddress(pointer) : undefined;
  const data = address?.target?.data;
  return data && decodeCString(data.bytes.subarray(address.offset));
}

/** Checks `values`, the arguments after `format`, and returns them promoted. */
export function checkPrintfArguments(
  context: Context,
  format: Expression,
  values: readonly Expression[],
): Expression[] {
  const promotedValues = values.map((value) =>
    isNumeric(value.type) || value.type.kind === "pointer"
      ? promoteInteger(value)
      : context.reportError(value.span, `cannot pass a value of type ${quoteType(value.type)} to 'printf'`),
  );
  const text = getLiteralText(format);
  if (text !== undefined && !promotedValues.some(isInvalid)) checkFormat(context, format, text, promotedValues);
  return promotedValues;
}

function checkFormat(context: Context, { span }: Expression, text: string, values: readonly Expression[]): void {
  const pieces = parseFormat(text);
  for (const piece of pieces.filter((each) => typeof each !== "string")) {
    if ([piece.width, piece.precision].some((amount) => Number(amount) > maximumFieldWidth)) {
      context.reportError(span, `width or precision of '${piece.text}' exceeds the maximum of ${maximumFieldWidth}`);
    }
    const errorMessage = findConversionError(piece);
    if (errorMessage) context.reportWarning(span, errorMessage);
    // After an invalid conversion, arguments cannot be matched to conversions.
    if (piece.category === "invalid") return;
  }
  const consumers = getArgumentConsumers(pieces);
  if (consumers.length > values.length) context.reportWarning(span, "more '%' conversions than data arguments");
  for (const [index, { type, span }] of values.entries()) {
    const consumer = consumers[index];
    if (!consumer) {
      context.reportWarning(span, "data argument not used by format string");
      return;
    }
    if (consumer === "*" ? isInteger(type) : matchesConversion(consumer, type)) continue;
    const expected = quoteType(consumer === "*" ? scalars.int : getExpectedType(consumer));
    context.reportWarning(span, `format specifies type ${expected} but the argument has type ${quoteType(type)}`);
  }
}

function findConversionError({ text, specifier, category, vectorWidth, length }: Conversion): string | undefined {
  if (specifier === "") return "incomplete format specifier";
  if (category === "invalid") return `invalid conversion specifier '${specifier}'`;
  const isNumber = category === "integer" || category === "float";
  if (vectorWidth !== undefined) {
    return isNumber && vectorWidths.includes(vectorWidth) ? undefined : `invalid vector specifier in '${text}'`;
  }
  const applies = category === "integer" ? length !== "hl" : length === "" || (isNumber && length === "l");
  if (applies) return undefined;
  return (
    `length modifier '${length}' results in undefined behavior or no effect ` +
    `with '${specifier}' conversion specifier`
  );
}

function matchesConversion({ category, vectorWidth, length }: Conversion, type: CType): boolean {
  if (category === "pointer") return type.kind === "pointer";
  if (category === "string") return isString(type);
  if (!isNumeric(type) || getVectorWidth(type) !== (vectorWidth ?? 1)) return false;
  const { isFloat, size } = getLaneScalarType(type);
  if (isFloat !== (category === "float")) return false;
  if (type.kind === "vector") return length === "" ? isFloat || size <= 4 : size === getLengthModifierSize(length);
  // `size_t` is `uint` here, but code for 64-bit devices correctly prints it with `%lu`.
  return isFloat || type === scalars.uint || size === Math.max(getLengthModifierSize(length), 4);
}

export function isString(type: CType): boolean {
  return type.kind === "pointer" && (type.pointee === scalars.char || type.pointee === scalars.uchar);
}

function getExpectedType({ category, specifier, vectorWidth = 1, length }: Conversion): CType {
  if (category === "string" || category === "pointer") {
    const pointee = category === "string" ? scalars.char : voidType;
    return createPointerType(pointee, { space: "private", isConst: false, isVolatile: false });
  }
  const size = getLengthModifierSize(length) as 1 | 2 | 4 | 8;
  const float = size === 8 ? scalars.double : size === 2 && vectorWidth > 1 ? scalars.half : scalars.float;
  return getNumericType(
    category === "float" ? float : getIntegerTypeOfSize(size, "dic".includes(specifier)),
    vectorWidth,
  );
}
