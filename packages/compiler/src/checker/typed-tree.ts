/**
 * The checker's output, for lowering and for the editor. A `Lvalue` names storage and an `Expression` has a value;
 * every conversion is a node, and scalar constant expressions are folded.
 *
 * `checker/index.ts` has the two entry points:
 *
 *     checkTranslationUnit(ast: TranslationUnit, { target, language, diagnostics }): UnlinkedUnit   // see `linkUnits`
 *
 *     const library = createLibraryChecker({ target, diagnostics, declareMissing });
 *     library.declare(ast)                      // adds to one shared file scope; bodies are not checked yet
 *     library.getOverloads(name): FunctionSymbol[] // those declared so far
 *     library.define(symbol): FunctionDefinition | undefined   // checks the body, once; undefined for a prototype
 *
 * `declareMissing(name)` is called when a name is neither declared nor a standard built-in; it may call `declare`,
 * and the name is then looked up again. In the library every function is overloadable, unqualified pointers are
 * generic, `double` is allowed, and a call to a standard name is always a `builtin` node, even where the library
 * defines that name. Calls to helpers and to `__intrinsic` prototypes are `call` nodes.
 */
import type { Span } from "../source/source-file.ts";
import type { FunctionDefinition, FunctionSymbol, VariableSymbol } from "./symbols.ts";
import type { CType, Field, NumericType, PointerType, Qualifiers, ScalarType, VectorType } from "./types.ts";

export type * from "./symbols.ts";

export interface TypedUnit {
  /** Each reachable `a[N]` on an array of length `N`. It is legal if only its address is taken. */
  readonly onePastEndElements: ReadonlySet<Lvalue>;
  /** The function definitions, in source order. */
  readonly functions: readonly FunctionDefinition[];
  readonly kernels: readonly FunctionDefinition[];
  /** Program-scope variables. */
  readonly variables: readonly VariableSymbol[];
  /** The variables in the `global` space, `static` ones in functions included. */
  readonly globalVariables: readonly VariableSymbol[];
  /** Program-scope tags and typedefs. */
  readonly types: ReadonlyMap<string, CType>;
}

interface LvalueBase extends Qualifiers {
  readonly type: CType;
  readonly span: Span;
}

export type Lvalue = LvalueBase &
  (
    | { readonly kind: "variable"; readonly symbol: VariableSymbol }
    | { readonly kind: "dereference"; readonly pointer: Expression }
    /** A field of a packed struct may be underaligned: its alignment follows from that of `base` and its offset. */
    | { readonly kind: "member"; readonly base: Lvalue; readonly field: Field }
    /** `base` is an array or a vector, and `index` an `int` or a `uint`. */
    | { readonly kind: "element"; readonly base: Lvalue; readonly index: Expression }
    /** `base` is a vector and never itself `components`. Index 3 of a 3-vector (from `.hi`, `.odd`) is padding. */
    | { readonly kind: "components"; readonly base: Lvalue; readonly indices: readonly number[] }
    /** A compound literal, or a struct rvalue whose member is accessed. Each evaluation initializes it. */
    | { readonly kind: "temporary"; readonly symbol: VariableSymbol; readonly initializer: Initializer }
  );

/** Integers and `bool` are bigints within their type's range; floats are numbers that their type holds exactly. */
export type ScalarValue = bigint | number;

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";

export type Conversion =
  /** Between numeric types of one width, lane by lane. The source may be `bool`; the result never is. */
  | "arithmetic"
  /** A scalar or a pointer to `bool`: true if nonzero. */
  | "toBool"
  /** A scalar to a vector of that same element type. */
  | "splat"
  /** Pointer to pointer: the pointee or the space changes. */
  | "pointer"
  /** Pointer to `uint`, and back. */
  | "pointerToInteger"
  | "integerToPointer"
  /** The same bytes as another type: `as_type`, and `uint` to `sampler_t` or `event_t`. */
  | "reinterpret"
  | "toVoid";

interface Node<Kind extends string, Type extends CType = CType> {
  readonly kind: Kind;
  readonly type: Type;
  readonly span: Span;
}

export interface ConstantExpression extends Node<"constant", ScalarType> {
  readonly value: ScalarValue;
}

export interface LoadExpression extends Node<"load"> {
  readonly lvalue: Lvalue;
}

/** `&lvalue`, or array decay, where `lvalue` is the array and the type points to its element. */
export interface AddressExpression extends Node<"address", PointerType> {
  readonly lvalue: Lvalue;
}

export interface ConvertExpression extends Node<"convert"> {
  readonly conversion: Conversion;
  readonly operand: Expression;
}

/** The operand has the result's type. `!x` is a `not` or, for vectors, a `compare` with zero. */
export interface UnaryExpression extends Node<"unary", NumericType> {
  readonly operator: "-" | "~";
  readonly operand: Expression;
}

/**
 * Both operands have the result's type, even in shifts, where lowering reduces the count modulo the element's bit
 * width. Scalars are at least `int`; vectors of 8- and 16-bit elements are not promoted.
 */
export interface BinaryExpression extends Node<"binary", NumericType> {
  readonly operator: ArithmeticOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/**
 * The operands have one type, numeric or pointer. For scalars and pointers the result is `bool` (C's `int` is a
 * conversion around it, dropped in conditions); for vectors, signed integers of the operands' element size, -1 for
 * true.
 */
export interface CompareExpression extends Node<"compare", NumericType> {
  readonly operator: ComparisonOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/** Short-circuit, `bool` operands and result. On vectors `&&` and `||` become `&` and `|` of comparisons. */
export interface LogicalExpression extends Node<"logical", ScalarType> {
  readonly operator: "&&" | "||";
  readonly left: Expression;
  readonly right: Expression;
}

/** `bool` to `bool`. */
export interface NotExpression extends Node<"not", ScalarType> {
  readonly operand: Expression;
}

/** `pointer ± index * stride` bytes; `index` is an `int` or a `uint`. */
export interface PointerOffsetExpression extends Node<"pointerOffset", PointerType> {
  readonly operator: "+" | "-";
  readonly pointer: Expression;
  readonly index: Expression;
  readonly stride: number;
}

/** `(left - right) / stride`, an `int`. */
export interface PointerDifferenceExpression extends Node<"pointerDifference", ScalarType> {
  readonly left: Expression;
  readonly right: Expression;
  readonly stride: number;
}

/** `value` has the type of `lvalue`, and is the result. */
export interface AssignExpression extends Node<"assign"> {
  readonly lvalue: Lvalue;
  readonly value: Expression;
}

/**
 * Compound assignment, `++` and `--`. Evaluate `lvalue` once, load it, evaluate `value`, in which one `current` node
 * denotes the loaded value, and store the result. `value` is an ordinary expression of the type of `lvalue`, such as
 * `(char)((int)current + 1)` or a `pointerOffset`. A `current` belongs to the innermost enclosing `update`.
 */
export interface UpdateExpression extends Node<"update"> {
  readonly lvalue: Lvalue;
  readonly value: Expression;
  /** True for postfix `++` and `--`, whose result is the loaded value. */
  readonly yieldsOld: boolean;
}

/**
 * `conditional` has a `bool` condition and evaluates one branch. `select` evaluates all three and picks each lane by
 * the top bit of an integer vector. The branches have the result's type.
 */
export interface ConditionalExpression extends Node<"conditional" | "select"> {
  readonly condition: Expression;
  readonly consequent: Expression;
  readonly alternate: Expression;
}

export interface CommaExpression extends Node<"comma"> {
  readonly left: Expression;
  readonly right: Expression;
}

/** Scalars and vectors of the result's element type, whose lanes add up to its width. */
export interface VectorExpression extends Node<"vector", VectorType> {
  readonly parts: readonly Expression[];
}

/** Components of a vector value; with one index the result is a scalar. Index 3 of a 3-vector is undefined. */
export interface SwizzleExpression extends Node<"swizzle", NumericType> {
  readonly operand: Expression;
  readonly indices: readonly number[];
}

/** The arguments have the parameters' types. */
export interface CallExpression extends Node<"call"> {
  readonly callee: FunctionSymbol;
  readonly arguments: readonly Expression[];
}

/**
 * A standard built-in, `as_type` excepted. The arguments have `parameterTypes`. Scalar operands of forms such as
 * `clamp(float4, float, float)` stay scalar, and a pointer parameter has its argument's own space. `printf`'s extra
 * arguments are listed too: small integers promoted to `int`, floats left as they are.
 */
export interface BuiltinExpression extends Node<"builtin"> {
  readonly name: string;
  readonly parameterTypes: readonly CType[];
  readonly arguments: readonly Expression[];
}

/** GNU's `({ ... })`. */
export interface StatementsExpression extends Node<"statements"> {
  readonly statements: readonly Statement[];
  readonly result: Expression | undefined;
}

export type Expression =
  | ConstantExpression
  | Node<"null", PointerType>
  | Node<"current">
  /** Only in a unit with errors. */
  | Node<"error">
  | LoadExpression
  | AddressExpression
  | ConvertExpression
  | UnaryExpression
  | BinaryExpression
  | CompareExpression
  | LogicalExpression
  | NotExpression
  | PointerOffsetExpression
  | PointerDifferenceExpression
  | AssignExpression
  | UpdateExpression
  | ConditionalExpression
  | CommaExpression
  | VectorExpression
  | SwizzleExpression
  | CallExpression
  | BuiltinExpression
  | StatementsExpression;

export interface InitializerEntry {
  readonly offset: number;
  /** A scalar, vector, pointer, or whole struct or union; never an array. */
  readonly value: Expression;
}

/**
 * Scalars, vectors and pointers always have a `value`. A `list` zero-fills the object, then stores its entries in
 * order.
 */
export type Initializer =
  | { readonly kind: "value"; readonly value: Expression }
  | { readonly kind: "list"; readonly entries: readonly InitializerEntry[] };

export interface Label {
  readonly name: string;
  span: Span;
}

export interface Block {
  readonly kind: "block";
  readonly statements: readonly Statement[];
  readonly span: Span;
}

/**
 * A marker before the statements that it labels; `value` has the selector's type, and is undefined for `default`. It is
 * a direct child of its switch's `body`, unless `hasNestedCases` is set.
 */
export interface Case {
  readonly kind: "case";
  readonly value: bigint | undefined;
  readonly span: Span;
}

export interface SwitchStatement {
  readonly kind: "switch";
  /** An `int`, `uint`, `long` or `ulong`. */
  readonly selector: Expression;
  readonly body: readonly Statement[];
  readonly cases: readonly Case[];
  readonly hasNestedCases: boolean;
  readonly span: Span;
}

/** `while`, `do` and `for`. A `for` with an initializer becomes a block of the initializer and the loop. */
export interface LoopStatement {
  readonly kind: "loop";
  /** False for `do`. */
  readonly testsFirst: boolean;
  readonly condition: Expression | undefined;
  readonly step: Expression | undefined;
  /** As in the IR's `Loop`. */
  readonly unrollHint: number | undefined;
  readonly body: Statement;
  readonly span: Span;
}

/** Conditions are `bool`. `break` targets the innermost loop or switch, and `continue` the innermost loop. */
export type Statement =
  | Block
  | Case
  | SwitchStatement
  | LoopStatement
  | ({ readonly span: Span } & (
      | { readonly kind: "expression"; readonly expression: Expression }
      /** Private variables only. */
      | {
          readonly kind: "declare";
          readonly symbol: VariableSymbol;
          readonly initializer: Initializer | undefined;
          /** True if the checker added it, so that the source has no such statement. */
          readonly isImplicit?: boolean;
        }
      | {
          readonly kind: "if";
          readonly condition: Expression;
          readonly consequent: Statement;
          readonly alternate: Statement | undefined;
        }
      | { readonly kind: "break" | "continue" }
      /** In a `void` function, `value` is absent or has type `void`. */
      | { readonly kind: "return"; readonly value: Expression | undefined }
      /** A `label` is a marker, like a `Case`. */
      | { readonly kind: "goto" | "label"; readonly label: Label }
    ));
