/**
 * The syntax tree, and the two steps that make it:
 *
 *   preprocess(main: SourceFile, options: PreprocessOptions, diagnostics: Diagnostics): Preprocessed
 *   parse(tokens, isBuiltinType, diagnostics): TranslationUnit
 *
 * They live in preprocessor/preprocess.ts (options in preprocessor/options.ts) and parser/parse.ts.
 * Neither throws on bad source. Nodes of kind "error" mark errors already reported, so later
 * stages do not report them again. A chain such as `a + b + c` nests left and an else-if chain nests
 * right, both without limit: walk `left` and `alternate` in a loop. All other nesting is bounded.
 */
import type { Span } from "../source/source-file.ts";

export interface Name {
  readonly text: string;
  readonly span: Span;
}

/** One entry of `__attribute__((...))`, named without surrounding `__`. `_Alignas` is parsed as `aligned`. */
export interface Attribute {
  readonly name: string;
  readonly args: readonly (Expression | TypeName)[];
  readonly span: Span;
}

export type Pragma =
  | {
      readonly kind: "pragma";
      readonly pragma: "extension";
      readonly name: string;
      readonly enable: boolean;
      readonly span: Span;
    }
  | {
      readonly kind: "pragma";
      readonly pragma: "fp-contract";
      readonly state: "on" | "off" | "default";
      readonly span: Span;
    };

// Types

export type AddressSpaceName = "private" | "local" | "global" | "constant" | "generic";
export type AccessName = "read_only" | "write_only" | "read_write";

export interface Qualifiers {
  readonly const: boolean;
  readonly volatile: boolean;
  readonly restrict: boolean;
  readonly space: AddressSpaceName | undefined;
  readonly access: AccessName | undefined;
}

/** Normalized keyword combinations: `unsigned long int` is "ulong" and `signed char` is "char". */
export type PrimitiveName =
  | "void"
  | "bool"
  | "char"
  | "uchar"
  | "short"
  | "ushort"
  | "int"
  | "uint"
  | "long"
  | "ulong"
  | "half"
  | "float"
  | "double";

export interface StructSpecifier {
  readonly kind: "record";
  readonly keyword: "struct" | "union";
  readonly tag: Name | undefined;
  /** Absent in a reference with no body, such as `struct S`. */
  readonly members: readonly (Declaration | StaticAssert)[] | undefined;
  /** Those after the keyword and after the closing brace. */
  readonly attributes: readonly Attribute[];
  /** From the `#pragma pack` in effect at the opening brace, or Infinity. */
  readonly maximumFieldAlignment: number;
  readonly span: Span;
}

export interface Enumerator {
  readonly name: Name;
  readonly value: Expression | undefined;
}

export interface EnumSpecifier {
  readonly kind: "enum";
  readonly tag: Name | undefined;
  /** From `enum E : T`. */
  readonly underlyingType: TypeName | undefined;
  readonly enumerators: readonly Enumerator[] | undefined;
  readonly attributes: readonly Attribute[];
  readonly span: Span;
}

export type TypeSpecifier =
  | { readonly kind: "primitive"; readonly name: PrimitiveName; readonly span: Span }
  | { readonly kind: "named"; readonly name: string; readonly span: Span }
  | { readonly kind: "typeof" | "typeof_unqual"; readonly operand: Expression | TypeName; readonly span: Span }
  | { readonly kind: "auto_type"; readonly span: Span }
  | StructSpecifier
  | EnumSpecifier
  | ErrorNode;

export type StorageClass = "typedef" | "extern" | "static" | "auto" | "register";

export interface Specifiers {
  readonly type: TypeSpecifier;
  readonly qualifiers: Qualifiers;
  readonly storage: StorageClass | undefined;
  readonly inline: boolean;
  readonly kernel: boolean;
  readonly attributes: readonly Attribute[];
  readonly span: Span;
}

export interface Parameter {
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
  readonly span: Span;
}

/** `(void)` and `()` both have no parameters. An array's qualifiers are those of `a[const 4]`. */
export type Derivation =
  | { readonly kind: "pointer"; readonly qualifiers: Qualifiers; readonly span: Span }
  | {
      readonly kind: "array";
      readonly size: Expression | undefined;
      readonly qualifiers: Qualifiers;
      readonly span: Span;
    }
  | {
      readonly kind: "function";
      readonly parameters: readonly Parameter[];
      readonly variadic: boolean;
      readonly span: Span;
    };

export interface Declarator {
  readonly name: Name | undefined;
  /** Apply in order to the specifiers' type: `int *a[3]` is [pointer, array], `int a[2][3]` is [array 3, array 2]. */
  readonly derivations: readonly Derivation[];
  readonly attributes: readonly Attribute[];
  readonly span: Span;
}

export interface TypeName {
  readonly kind: "type-name";
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
  readonly span: Span;
}

// Declarations

export interface InitDeclarator {
  readonly declarator: Declarator;
  readonly initializer: Initializer | undefined;
  /** Only on a member of a struct or union. */
  readonly bitWidth: Expression | undefined;
}

/** With no declarators it declares a tag or, as a member, an anonymous struct or union. */
export interface Declaration {
  readonly kind: "declaration";
  readonly specifiers: Specifiers;
  readonly declarators: readonly InitDeclarator[];
  readonly span: Span;
}

/** The declarator has a name, and its last derivation is a function. */
export interface FunctionDefinition {
  readonly kind: "function";
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
  readonly body: Block;
  readonly span: Span;
}

export interface StaticAssert {
  readonly kind: "static-assert";
  readonly condition: Expression;
  readonly message: string | undefined;
  readonly span: Span;
}

export type ExternalDeclaration = Declaration | FunctionDefinition | StaticAssert | Pragma;

export interface TranslationUnit {
  readonly declarations: readonly ExternalDeclaration[];
}

export type Designator =
  | { readonly kind: "field"; readonly name: Name; readonly span: Span }
  /** `last` is the end of a range, `[1 ... 4]`. */
  | { readonly kind: "index"; readonly index: Expression; readonly last: Expression | undefined; readonly span: Span };

export interface InitializerItem {
  readonly designators: readonly Designator[];
  readonly value: Initializer;
}

export interface InitializerList {
  readonly kind: "initializer-list";
  readonly items: readonly InitializerItem[];
  readonly span: Span;
}

export type Initializer = Expression | InitializerList;

// Expressions

export interface ErrorNode {
  readonly kind: "error";
  readonly span: Span;
}

export type UnaryOperator = "+" | "-" | "!" | "~" | "*" | "&" | "++" | "--";
export type ArithmeticOperator = "*" | "/" | "%" | "+" | "-" | "<<" | ">>" | "&" | "^" | "|";
export type BinaryOperator = ArithmeticOperator | "<" | ">" | "<=" | ">=" | "==" | "!=" | "&&" | "||" | ",";

export interface IntegerLiteral {
  readonly kind: "integer";
  /** Below 2^64. */
  readonly value: bigint;
  readonly decimal: boolean;
  readonly unsigned: boolean;
  /** An `l` or `ll` suffix. */
  readonly long: boolean;
  readonly span: Span;
}

export interface FloatLiteral {
  readonly kind: "float";
  /** The nearest double, adjusted if necessary so that `Math.fround` of an `f` literal is correctly rounded. */
  readonly value: number;
  readonly suffix: "" | "f" | "h" | "l";
  readonly span: Span;
}

export type Expression =
  /** GNU's `({ ... })`. */
  | Block
  | IntegerLiteral
  | FloatLiteral
  /** Of type int, sign-extended already. */
  | { readonly kind: "character"; readonly value: number; readonly span: Span }
  /** Adjacent strings joined, as UTF-8, without the final zero. */
  | { readonly kind: "string"; readonly bytes: Uint8Array; readonly span: Span }
  /** Also `true`, `false` and `__func__`. */
  | { readonly kind: "identifier"; readonly name: string; readonly span: Span }
  | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Expression; readonly span: Span }
  | { readonly kind: "postfix"; readonly operator: "++" | "--"; readonly operand: Expression; readonly span: Span }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
      readonly operatorSpan: Span;
      readonly span: Span;
    }
  /** `operator` is that of a compound assignment: "+" for `+=`. */
  | {
      readonly kind: "assignment";
      readonly operator: ArithmeticOperator | undefined;
      readonly target: Expression;
      readonly value: Expression;
      readonly operatorSpan: Span;
      readonly span: Span;
    }
  | {
      readonly kind: "conditional";
      readonly condition: Expression;
      /** Absent in GNU's `a ?: b`. */
      readonly consequent: Expression | undefined;
      readonly alternate: Expression;
      readonly span: Span;
    }
  | {
      readonly kind: "call";
      readonly callee: Expression;
      readonly args: readonly Expression[];
      /** Unlike the spans of `args`, these include enclosing parentheses. */
      readonly argumentSpans: readonly Span[];
      readonly span: Span;
    }
  | { readonly kind: "index"; readonly base: Expression; readonly index: Expression; readonly span: Span }
  | {
      readonly kind: "member";
      readonly base: Expression;
      readonly member: Name;
      readonly arrow: boolean;
      readonly operatorSpan: Span;
      readonly span: Span;
    }
  | { readonly kind: "cast"; readonly type: TypeName; readonly operand: Expression; readonly span: Span }
  /** `(T)(a, ...)` with one element or more, where T names a vector type, directly or through typedefs. */
  | {
      readonly kind: "vector-literal";
      readonly type: TypeName;
      readonly elements: readonly Expression[];
      readonly span: Span;
    }
  | {
      readonly kind: "compound-literal";
      readonly type: TypeName;
      readonly initializer: InitializerList;
      readonly span: Span;
    }
  | {
      readonly kind: "type-query";
      readonly operator: "sizeof" | "alignof" | "vec_step";
      readonly operand: Expression | TypeName;
      readonly span: Span;
    }
  /** `_Generic(x, T: a, default: b)`. The default has no type. */
  | {
      readonly kind: "generic";
      readonly subject: Expression;
      readonly choices: readonly { readonly type: TypeName | undefined; readonly value: Expression }[];
      readonly span: Span;
    }
  /** `__builtin_choose_expr(condition, consequent, alternate)`. */
  | {
      readonly kind: "choose";
      readonly condition: Expression;
      readonly consequent: Expression;
      readonly alternate: Expression;
      readonly span: Span;
    }
  /** `__builtin_types_compatible_p(left, right)`. */
  | { readonly kind: "type-comparison"; readonly left: TypeName; readonly right: TypeName; readonly span: Span }
  /** `name` is `__builtin_astype`, `__builtin_bit_cast` or `__builtin_convertvector`. */
  | {
      readonly kind: "builtin-cast";
      readonly name: string;
      readonly type: TypeName;
      readonly operand: Expression;
      readonly span: Span;
    }
  /** `__builtin_offsetof(T, a.b[2])`. */
  | { readonly kind: "offsetof"; readonly type: TypeName; readonly path: readonly Designator[]; readonly span: Span }
  | ErrorNode;

// Statements

/** From `#pragma unroll`, `#pragma nounroll` (a count of 1) or `opencl_unroll_hint`. No count means fully. */
export interface UnrollHint {
  readonly count: Expression | undefined;
  readonly span: Span;
}

export interface Block {
  readonly kind: "block";
  readonly statements: readonly Statement[];
  readonly span: Span;
}

export type Statement =
  | Block
  | Declaration
  | StaticAssert
  | Pragma
  | { readonly kind: "expression"; readonly expression: Expression; readonly span: Span }
  | { readonly kind: "empty"; readonly span: Span }
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly consequent: Statement;
      readonly alternate: Statement | undefined;
      readonly span: Span;
    }
  | {
      readonly kind: "while";
      readonly condition: Expression;
      readonly body: Statement;
      readonly unroll: UnrollHint | undefined;
      readonly span: Span;
    }
  | {
      readonly kind: "do";
      readonly condition: Expression;
      readonly body: Statement;
      readonly unroll: UnrollHint | undefined;
      readonly span: Span;
    }
  /** `init` is a declaration or an expression statement. */
  | {
      readonly kind: "for";
      readonly init: Statement | undefined;
      readonly condition: Expression | undefined;
      readonly step: Expression | undefined;
      readonly body: Statement;
      readonly unroll: UnrollHint | undefined;
      readonly span: Span;
    }
  | { readonly kind: "switch"; readonly value: Expression; readonly body: Statement; readonly span: Span }
  /**
   * Labels are markers in a block's list, before the statement that they label, so consecutive labels do not nest. A
   * labeled statement outside a block is wrapped in one. `last` ends a range, `case 1 ... 4:`.
   */
  | { readonly kind: "case"; readonly value: Expression; readonly last: Expression | undefined; readonly span: Span }
  | { readonly kind: "default"; readonly span: Span }
  | { readonly kind: "label"; readonly name: Name; readonly span: Span }
  /** GNU's `__label__ a, b;`, which makes labels local to the block. */
  | { readonly kind: "local-labels"; readonly names: readonly Name[]; readonly span: Span }
  | { readonly kind: "goto"; readonly label: Name; readonly span: Span }
  | { readonly kind: "break"; readonly span: Span }
  | { readonly kind: "continue"; readonly span: Span }
  | { readonly kind: "return"; readonly value: Expression | undefined; readonly span: Span }
  | ErrorNode;
