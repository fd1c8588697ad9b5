/**
 * Warns where `size_t` arithmetic that may wrap at 32 bits is widened to 64. Drivers with a 64-bit `size_t` compute
 * another value there. The ranges are estimates for this warning alone; no generated code depends on them.
 */
import type { Span } from "../source/source-file.ts";
import { getLaneScalarType } from "./constants.ts";
import { type Context, quoteType } from "./context.ts";
import type { Expression, Lvalue, VariableSymbol } from "./typed-tree.ts";
import { type CType, scalars } from "./types.ts";

interface Range {
  readonly minimum: number;
  readonly maximum: number;
  /** Set for an id or a size of the launch, or an expression of those alone. */
  readonly geometry?: "id" | "size";
  /** The built-in that returned the value, if it is unchanged since. */
  readonly builtinName?: string;
  /** The first operation that may wrap. */
  readonly wrapSpan?: Span;
  /** The first addition of a signed value, which wraps only if that value is negative. */
  readonly signedSumSpan?: Span;
}

const SIZE_MAXIMUM = 2 ** 32 - 1;

/** Assumed for any unknown index or count: a sum of those or a small multiple fits, and a product may not. */
const INDEX: Range = { minimum: 0, maximum: 2 ** 24 - 1 };

const WORK_ITEM_RANGES = new Map<string, Range>([
  ["get_global_id", { ...INDEX, geometry: "id" }],
  ["get_global_linear_id", { ...INDEX, geometry: "id" }],
  ["get_global_offset", { ...INDEX, geometry: "id" }],
  ["get_group_id", { ...INDEX, geometry: "id" }],
  ["get_global_size", { ...INDEX, minimum: 1, geometry: "size" }],
  ["get_num_groups", { ...INDEX, minimum: 1, geometry: "size" }],
  ["get_local_id", { minimum: 0, maximum: 255, geometry: "id" }],
  ["get_local_linear_id", { minimum: 0, maximum: 255, geometry: "id" }],
  ["get_local_size", { minimum: 1, maximum: 256, geometry: "size" }],
  ["get_enqueued_local_size", { minimum: 1, maximum: 256, geometry: "size" }],
]);

/** Holds exactly the expressions whose type in the source is `size_t`, which the checker resolves to `uint`. */
const sizeRanges = new WeakMap<Expression, Range>();
const initialRanges = new WeakMap<VariableSymbol, Range>();

/** Records that `value` has the type `size_t`, and returns it. */
export function markSizeType(value: Expression): Expression {
  if (value.type === scalars.uint) sizeRanges.set(value, estimateRange(value));
  return value;
}

/** The result of a cast: a new node, since a cast to `uint` changes no type but makes the wrap explicit. */
export function trackCast(result: Expression, operand: Expression, isSizeType: boolean | undefined): Expression {
  if (result.type !== scalars.uint) return result;
  const copy = { ...result };
  if (isSizeType) sizeRanges.set(copy, estimateRange(operand));
  return copy;
}

export function trackBuiltinCall(call: Expression, name: string): Expression {
  const range = WORK_ITEM_RANGES.get(name);
  if (range) sizeRanges.set(call, { ...range, builtinName: name });
  return call;
}

export function trackInitializer(symbol: VariableSymbol, value: Expression): void {
  const range = sizeRanges.get(value);
  if (range && symbol.isSizeType) initialRanges.set(symbol, range);
}

/** After an assignment, the variable's initializer no longer describes its value. */
export function trackAssignment(lvalue: Lvalue): void {
  if (lvalue.kind === "variable") initialRanges.delete(lvalue.symbol);
}

export function trackLoad(value: Expression, lvalue: Lvalue): Expression {
  if (!hasSizeType(lvalue)) return value;
  const initialRange = lvalue.kind === "variable" ? initialRanges.get(lvalue.symbol) : undefined;
  // A constant initializer usually starts a loop counter, whose later values are unknown.
  if (!initialRange || initialRange.minimum === initialRange.maximum) return markSizeType(value);
  sizeRanges.set(value, initialRange);
  return value;
}

function hasSizeType(lvalue: Lvalue): boolean | undefined {
  if (lvalue.kind === "element") return hasSizeType(lvalue.base);
  if (lvalue.kind === "member") return lvalue.field.isSizeType;
  return lvalue.kind === "variable" && lvalue.symbol.isSizeType;
}

/** `left` and `right` are the operands before the usual arithmetic conversions. */
export function trackArithmetic(result: Expression, operator: string, left: Expression, right: Expression): Expression {
  const isShift = operator === "<<" || operator === ">>";
  const isSizeType = sizeRanges.has(left) || (sizeRanges.has(right) && !isShift);
  if (result.type !== scalars.uint || !isSizeType) return result;
  const [a, b] = [estimateRange(left), estimateRange(right)];
  const range = computeRange(operator, a, b);
  const wraps = range.minimum < 0 || range.maximum > SIZE_MAXIMUM;
  const addsSigned = operator === "+" && [left, right].some(isSignedVariable);
  // The low 32 bits do not depend on the width of `size_t`, so a mask that keeps only those hides a wrap.
  const isMasked = operator === "&" && [a, b].some((operand) => operand.minimum >= 0 && !operand.wrapSpan);
  const wrapSpan = a.wrapSpan ?? b.wrapSpan ?? (wraps ? result.span : undefined);
  const signedSumSpan = a.signedSumSpan ?? b.signedSumSpan ?? (addsSigned ? result.span : undefined);
  sizeRanges.set(result, isMasked ? range : { ...range, wrapSpan, signedSumSpan });
  return result;
}

function isSignedVariable({ kind, type }: Expression): boolean {
  return kind !== "constant" && type.kind === "scalar" && type.isSigned;
}

function estimateRange(value: Expression): Range {
  const known = sizeRanges.get(value);
  if (known) return known;
  if (value.kind === "constant") return { minimum: Number(value.value), maximum: Number(value.value) };
  const isNarrow = value.type.kind === "scalar" && value.type.size < 4;
  return isNarrow ? { minimum: 0, maximum: 256 ** value.type.size - 1 } : INDEX;
}

function computeRange(operator: string, a: Range, b: Range): Range {
  const isGeometry = a.geometry !== undefined && b.geometry !== undefined;
  const geometry = isGeometry ? (a.geometry === "size" && b.geometry === "size" ? "size" : "id") : undefined;
  switch (operator) {
    case "+":
      return { minimum: a.minimum + b.minimum, maximum: a.maximum + b.maximum, geometry };
    case "-": {
      const minimum = a.minimum - b.maximum;
      const isPartOfGlobalId = b.builtinName === "get_global_offset" || b.builtinName === "get_local_id";
      if (a.builtinName === "get_global_id" && isPartOfGlobalId) return { ...INDEX, geometry: "id" };
      // `size - 1 - id` mirrors an id, so it is not negative.
      if (a.geometry === "size" && b.geometry === "id") return { minimum: 0, maximum: a.maximum, geometry: "id" };
      return { minimum, maximum: a.maximum - b.minimum, geometry: minimum >= 0 ? a.geometry : undefined };
    }
    case "*": {
      // A product with a size of the launch linearizes an id, so the number of work-items bounds it.
      if (isGeometry && (a.geometry === "size" || b.geometry === "size")) {
        return { minimum: a.minimum * b.minimum, maximum: INDEX.maximum, geometry };
      }
      const products = [a.minimum, a.maximum].flatMap((factor) => [factor * b.minimum, factor * b.maximum]);
      return { minimum: Math.min(...products), maximum: Math.max(...products) };
    }
    case "<<":
      return { minimum: a.minimum, maximum: a.maximum * 2 ** Math.min(b.maximum, 64) };
    case ">>":
      return { minimum: 0, maximum: Math.floor(a.maximum / 2 ** b.minimum) };
    case "/":
      return { minimum: 0, maximum: Math.floor(a.maximum / Math.max(b.minimum, 1)) };
    case "%":
      return { minimum: 0, maximum: Math.min(a.maximum, Math.abs(b.maximum)) };
    case "&":
      return { minimum: 0, maximum: Math.min(a.maximum >>> 0, b.maximum >>> 0) };
    default:
      return { minimum: Math.min(a.minimum, b.minimum, 0), maximum: Math.max(a.maximum, b.maximum) };
  }
}

/** Must be called for each conversion of `value` to `type`. */
export function checkSizeWidening(context: Context, value: Expression, type: CType): void {
  const element = getLaneScalarType(type);
  if (element.size !== 8 || element.isFloat || context.isLibrary || !context.reachability.isReachable) return;
  const range = sizeRanges.get(value);
  // A signed result suggests that the sum is expected to be negative at times.
  const span = range?.wrapSpan ?? (element.isSigned ? range?.signedSumSpan : undefined);
  if (!span) return;
  const problem = `'size_t' arithmetic may wrap at 32 bits before it is widened to ${quoteType(type)}`;
  const message = `${problem}; cast an operand to ${quoteType(element)}`;
  // The source is valid, and often correct for the values that occur, so `-Werror` does not reject it.
  context.diagnostics.reportAdvisory(span, message, { notes: [{ message: "'size_t' has 32 bits on every device" }] });
}
