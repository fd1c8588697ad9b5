/** The contents of an index: each name in the source, with the symbol that it resolves to. */
import type { Signature } from "../checker/builtins/patterns.ts";
import type { Binding, Tag } from "../checker/scope.ts";
import type { FunctionSymbol, Label, VariableSymbol } from "../checker/typed-tree.ts";
import type { CType, Field, StructType, VectorType } from "../checker/types.ts";
import type { Declarator, Specifiers } from "../parser/ast.ts";
import type { Macro } from "../preprocessor/macro.ts";
import type { Span } from "../source/source-file.ts";

/** All occurrences of a declared symbol share one object. For the last three kinds, each occurrence has its own. */
export type SymbolInfo =
  | VariableSymbol
  | FunctionSymbol
  | Extract<Binding, { kind: "typedef" | "enumerator" }>
  | { readonly kind: "tag"; readonly tag: Tag }
  /** A field of an anonymous struct or union belongs to the enclosing named `struct`. */
  | { readonly kind: "field"; readonly field: Field; struct: StructType; offset: number }
  | { readonly kind: "label"; readonly label: Label }
  /** `macro` is undefined if a directive names an undefined macro. `site` covers an invocation with its arguments. */
  | { readonly kind: "macro"; readonly macro: Macro | "computed" | undefined; readonly site?: Span }
  /** `signature` is the selected overload, if any was viable. */
  | { readonly kind: "builtin"; readonly signature: Signature | undefined }
  | { readonly kind: "swizzle"; readonly vector: VectorType; readonly indices: readonly number[] };

export interface DeclarationSyntax {
  readonly specifiers: Specifiers;
  readonly declarator: Declarator;
}

export interface Occurrence {
  readonly name: string;
  /** A name made by `##` has the span of its first part. */
  readonly span: Span;
  readonly symbolInfo: SymbolInfo;
  role: "definition" | "declaration" | "read" | "write" | "undefinition";
  /** The range in which a declaration is visible. Absent at file scope. */
  scope?: Span;
  /** The syntax of a declaration that has a type. */
  readonly syntax?: DeclarationSyntax;
}

/** A `.` or `->`, whether or not a member's name follows yet. */
export interface MemberAccess {
  /** The name, or the empty range after the operator. */
  readonly span: Span;
  /** The type of the left operand. */
  readonly type: CType;
}

export interface Overloads {
  /** The overloads that are viable for the arguments so far, or all overloads if none is. */
  readonly signatures: readonly (Signature | FunctionSymbol)[];
  readonly best: number;
}

/** A call by name, possibly incomplete. */
export interface NamedCall {
  readonly name: string;
  readonly span: Span;
  /** Filters by every argument except the one at index `activeArgument`, for which a parameter must exist. */
  getOverloads(activeArgument: number): Overloads;
}

export interface Inclusion {
  /** The header's name in the directive. */
  readonly span: Span;
  readonly path: string;
}
