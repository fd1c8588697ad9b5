/** Flattens initializers, with their designators and elided braces, into values at byte offsets. */
import { at } from "../arrays.ts";
import { LIMITS } from "../limits.ts";
import type * as ast from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import { createConstantExpression, evaluateLanes } from "./constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertImplicitly, convertToNumeric } from "./conversions.ts";
import { createArrayType } from "./declarators.ts";
import { checkInteger, checkValue, type Syntax } from "./expressions.ts";
import { convertValue } from "./folding.ts";
import { cacheValue, requireField } from "./lvalues.ts";
import type { Expression, Initializer, InitializerEntry, Statement } from "./typed-tree.ts";
import {
  type ArrayType,
  type CType,
  errorType,
  getCTypeSize,
  getVectorWidth,
  isNumeric,
  isStructOrUnion,
  type StructType,
  scalars,
  type VectorType,
} from "./types.ts";

type Aggregate = ArrayType | StructType;

interface Subobject {
  readonly type: CType;
  readonly offset: number;
}

/** A position within an aggregate. A stack of them, outermost first, is C's "current object". */
interface Cursor {
  readonly type: Aggregate;
  offset: number;
  index: number;
}

function isAggregate(type: CType): type is Aggregate {
  return type.kind === "array" || isStructOrUnion(type);
}

function getSubobject({ type, offset, index }: Cursor): Subobject | undefined {
  if (type.kind === "array") {
    const isInside = index < (type.length ?? Number.POSITIVE_INFINITY);
    return isInside ? { type: type.element, offset: offset + index * getCTypeSize(type.element) } : undefined;
  }
  const field = type.fields[index];
  if (!field) return undefined;
  // A flexible array member has length 0.
  const isFlexible = field.type.kind === "array" && field.type.length === undefined;
  return { type: isFlexible ? { ...field.type, length: 0 } : field.type, offset: offset + field.offset };
}

function advanceCursor(cursor: Cursor): void {
  cursor.index = cursor.type.kind === "union" ? cursor.type.fields.length : cursor.index + 1;
}

/** Pops the cursors of fully initialized aggregates. */
function findNextSubobject(cursors: Cursor[]): Subobject | undefined {
  for (;;) {
    const subobject = getSubobject(at(cursors, cursors.length - 1));
    if (subobject || cursors.length === 1) return subobject;
    cursors.pop();
    advanceCursor(at(cursors, cursors.length - 1));
  }
}

function matchStringInitializer(type: CType, node: ast.Initializer): Syntax<"string"> | undefined {
  if (type.kind !== "array" || (type.element !== scalars.char && type.element !== scalars.uchar)) return undefined;
  const inner = node.kind === "initializer-list" && node.items.length === 1 ? at(node.items, 0).value : node;
  return inner.kind === "string" ? inner : undefined;
}

class InitializerFlattener {
  #entries: InitializerEntry[] = [];
  #end = 0;
  readonly #context: Context;
  readonly #isStatic: boolean;
  /** The variables that hold the values of ranges. */
  readonly #declarations: Statement[] = [];

  constructor(context: Context, isStatic: boolean) {
    this.#context = context;
    this.#isStatic = isStatic;
  }

  /** The entries, the first of which also evaluates the values of ranges. */
  listEntries(): InitializerEntry[] {
    const [first] = this.#entries;
    if (!first || this.#declarations.length === 0) return this.#entries;
    const { type, span } = first.value;
    const value = { kind: "statements", statements: this.#declarations, result: first.value, type, span } as const;
    return this.#entries.with(0, { ...first, value });
  }

  /** Initializes an aggregate from a list or a string. Returns the highest initialized index plus 1. */
  initializeAggregate(type: Aggregate, offset: number, node: ast.Initializer): number {
    this.#removeEntries(offset, getCTypeSize(type));
    const text = matchStringInitializer(type, node);
    if (text && type.kind === "array") return this.#initializeString(type, offset, text);
    if (node.kind !== "initializer-list") {
      this.#context.reportError(node.span, "array initializer must be an initializer list");
      return 1;
    }
    const root: Cursor = { type, offset, index: 0 };
    let cursors = [root];
    let elementCount = 0;
    for (const { designators, value } of node.items) {
      let repeatCount: number | undefined = 1;
      if (designators.length > 0) {
        cursors = [root];
        repeatCount = this.#applyDesignators(cursors, designators);
        if (repeatCount === undefined) continue;
      }
      if (repeatCount > 1) this.#initializeRange(cursors, repeatCount, value);
      else if (!this.#initializeNext(cursors, value)) {
        this.#context.reportWarning(value.span, `excess elements in ${type.kind} initializer`);
        continue;
      }
      elementCount = Math.max(elementCount, root.index + 1);
      advanceCursor(at(cursors, cursors.length - 1));
    }
    return elementCount;
  }

  /** Initializes `count` array elements alike, and leaves `cursors` in the last. `node` is evaluated once. */
  #initializeRange(cursors: Cursor[], count: number, node: ast.Initializer): void {
    const depth = cursors.length;
    const cursor = at(cursors, depth - 1);
    const { type = errorType, offset = 0 } = getSubobject(cursor) ?? {};
    const stride = getCTypeSize(type);
    this.#removeEntries(offset, count * stride);
    const previousCount = this.#entries.length;
    this.#initializeNext(cursors, node);
    const entries = this.#entries
      .splice(previousCount)
      .map((entry) => ({ ...entry, value: this.#shareValue(entry.value) }));
    for (let index = 0; index < count; index++) {
      for (const entry of entries) this.#addEntry(entry.offset + index * stride, entry.value);
    }
    cursor.index += count - 1;
    for (const inner of cursors.slice(depth)) inner.offset += (count - 1) * stride;
  }

  /** Returns an expression with the value of `value`, which may be evaluated any number of times. */
  #shareValue(value: Expression): Expression {
    if (this.#isStatic || isInvalid(value) || evaluateLanes(value)) return value;
    const { declaration, load } = cacheValue(value);
    this.#declarations.push(declaration);
    return load;
  }

  /**
   * Initializes the next subobject with `node`, descending into it if braces are elided. Returns false if none remains.
   */
  #initializeNext(cursors: Cursor[], node: ast.Initializer): boolean {
    const context = this.#context;
    let value: Expression | undefined;
    for (
      let subobject = findNextSubobject(cursors);
      subobject;
      subobject = getSubobject(at(cursors, cursors.length - 1))
    ) {
      const { type, offset } = subobject;
      if (!isAggregate(type)) {
        const convertedValue = value
          ? convertImplicitly(context, value, type, "initializing")
          : checkSingleInitializer(context, type, node);
        this.#addEntry(offset, convertedValue);
        return true;
      }
      if (node.kind === "initializer-list" || matchStringInitializer(type, node)) {
        this.initializeAggregate(type, offset, node);
        return true;
      }
      value ??= checkValue(context, node);
      if (value.type === type || isInvalid(value)) {
        this.#addEntry(offset, value);
        return true;
      }
      if (type.kind === "union") this.#removeEntries(offset, type.size);
      cursors.push({ type, offset, index: 0 });
    }
    return false;
  }

  /**
   * Moves `cursors` to the designated subobject and returns the element count. Returns undefined after reporting an
   * error.
   */
  #applyDesignators(cursors: Cursor[], designators: readonly ast.Designator[]): number | undefined {
    const context = this.#context;
    let repeatCount = 1;
    const enterSubobject = (span: Span): boolean => {
      const { type, offset } = getSubobject(at(cursors, cursors.length - 1)) ?? { type: errorType, offset: 0 };
      if (isAggregate(type)) cursors.push({ type, offset, index: 0 });
      else if (type !== errorType) context.reportError(span, `designator cannot look into type ${quoteType(type)}`);
      return isAggregate(type);
    };
    for (const [position, designator] of designators.entries()) {
      const { span } = designator;
      if (repeatCount > 1) return void context.reportError(span, "a range must be the last designator");
      if (position > 0 && !enterSubobject(span)) return undefined;
      const cursor = at(cursors, cursors.length - 1);
      if (designator.kind === "index" && cursor.type.kind === "array") {
        const range = this.#checkIndexRange(designator, cursor.type);
        if (!range) return undefined;
        [cursor.index, repeatCount] = range;
      } else if (designator.kind === "field" && cursor.type.kind !== "array") {
        context.recorder?.accesses.push({ span: designator.name.span, type: cursor.type });
        const path = requireField(context, cursor.type, designator.name);
        if (!path) return undefined;
        for (const [depth, field] of path.entries()) {
          if (depth > 0) enterSubobject(span);
          const parent = at(cursors, cursors.length - 1);
          if (parent.type.kind !== "array") parent.index = parent.type.fields.indexOf(field);
        }
      } else {
        const kind = designator.kind === "index" ? "array" : "field";
        return void context.reportError(span, `${kind} designator cannot initialize type ${quoteType(cursor.type)}`);
      }
    }
    return repeatCount;
  }

  #checkIndexRange(
    designator: Extract<ast.Designator, { kind: "index" }>,
    type: ArrayType,
  ): [first: number, count: number] | undefined {
    const context = this.#context;
    const first = checkInteger(context, designator.index);
    const last = designator.last ? checkInteger(context, designator.last) : first;
    if (first === undefined || last === undefined) return undefined;
    const count = Number(last - first) + 1;
    if (first < 0 || last >= (type.length ?? LIMITS.objectSize)) {
      context.reportError(designator.span, `array designator index (${first < 0 ? first : last}) exceeds array bounds`);
    } else if (count < 1 || count > LIMITS.range) {
      context.reportError(designator.span, `array designator range must cover 1 to ${LIMITS.range} elements`);
    } else return [Number(first), count];
    return undefined;
  }

  #initializeString({ element, length }: ArrayType, offset: number, { bytes, span }: Syntax<"string">): number {
    if (length !== undefined && bytes.length > length) {
      this.#context.reportWarning(span, "initializer-string for char array is too long");
    }
    const type = element === scalars.uchar ? scalars.uchar : scalars.char;
    for (const [index, byte] of bytes.subarray(0, length).entries()) {
      this.#addEntry(offset + index, createConstantExpression(type, convertValue(BigInt(byte), type), span));
    }
    return bytes.length + 1;
  }

  #addEntry(offset: number, value: Expression): void {
    this.#entries.push({ offset, value });
    this.#end = Math.max(this.#end, offset + getCTypeSize(value.type));
  }

  /** A second initializer for an aggregate replaces all of the first. */
  #removeEntries(offset: number, size: number): void {
    if (offset >= this.#end) return;
    this.#entries = this.#entries.filter((entry) => entry.offset < offset || entry.offset >= offset + size);
  }
}

/** Also returns the type, because an initializer completes `T[]`. */
export function checkInitializer(
  context: Context,
  type: CType,
  node: ast.Initializer,
  isStatic: boolean,
): { type: CType; initializer: Initializer } {
  if (!isAggregate(type) || (isStructOrUnion(type) && node.kind !== "initializer-list")) {
    return { type, initializer: { kind: "value", value: checkSingleInitializer(context, type, node) } };
  }
  const flattener = new InitializerFlattener(context, isStatic);
  const elementCount = flattener.initializeAggregate(type, 0, node);
  const isUnsized = type.kind === "array" && type.length === undefined;
  const completed = isUnsized ? createArrayType(context, type.element, elementCount, node.span) : type;
  return {
    type: completed,
    initializer: { kind: "list", entries: isInvalid({ type: completed }) ? [] : flattener.listEntries() },
  };
}

/** Checks a single value, which may be enclosed in braces. */
function checkSingleInitializer(context: Context, type: CType, node: ast.Initializer): Expression {
  const { span } = node;
  if (type.kind === "atomic") return checkSingleInitializer(context, type.value, node);
  if (node.kind !== "initializer-list")
    return convertImplicitly(context, checkValue(context, node), type, "initializing");
  if (type.kind === "error") return createErrorExpression(span);
  const designator = node.items.find((item) => item.designators.length > 0)?.designators[0];
  if (designator) return context.reportError(designator.span, `designator in initializer for type ${quoteType(type)}`);
  const [first, second] = node.items;
  const zero = createConstantExpression(scalars.int, 0n, span);
  if (!first) return convertImplicitly(context, zero, type, "initializing");
  if (type.kind !== "vector" || (!second && first.value.kind === "initializer-list")) {
    if (second) context.reportWarning(second.value.span, "excess elements in scalar initializer");
    return checkSingleInitializer(context, type, first.value);
  }
  const parts = node.items.map(({ value }) =>
    value.kind === "initializer-list"
      ? checkSingleInitializer(context, type.element, value)
      : checkValue(context, value),
  );
  const only = second ? undefined : parts[0];
  if (only?.kind === "constant" && Number(only.value) === 0)
    return convertImplicitly(context, zero, type, "initializing");
  return createVectorFromParts(context, parts, type, span);
}

export function createVectorFromParts(
  context: Context,
  values: readonly Expression[],
  type: VectorType,
  span: Span,
): Expression {
  let width = 0;
  const parts = values.map((value) => {
    width += isNumeric(value.type) ? getVectorWidth(value.type) : 1;
    if (value.type.kind === "vector" && value.type.element === type.element) return value;
    return convertImplicitly(context, value, type.element, "initializing");
  });
  if (parts.some(isInvalid)) return createErrorExpression(span);
  if (width === type.width)
    return parts.length === 1 ? convertToNumeric(at(parts, 0), type) : { kind: "vector", parts, type, span };
  const excess = width < type.width ? "few" : "many";
  return context.reportError(
    span,
    `too ${excess} elements in vector initialization (expected ${type.width} elements, have ${width})`,
  );
}
