/** The variables and functions that the typed tree refers to. */
import type { AddressSpace, Triple } from "../ir/nodes.ts";
import type { Span } from "../source/source-file.ts";
import type { Block, Expression, Label, ScalarValue } from "./typed-tree.ts";
import type { CType, TypedefTraits } from "./types.ts";

/** The 4 bytes at `offset` hold the address of `target` plus `addend`. */
export interface Relocation {
  readonly offset: number;
  readonly target: VariableSymbol;
  readonly addend: number;
}

export interface StaticData {
  readonly bytes: Uint8Array;
  readonly relocations: readonly Relocation[];
}

export interface VariableSymbol extends TypedefTraits {
  readonly kind: "variable";
  readonly name: string;
  readonly span: Span;
  /** An initializer or a later declaration may complete an array's length. */
  type: CType;
  readonly space: AddressSpace;
  readonly isConst: boolean;
  readonly isVolatile: boolean;
  /** A parameter declared `restrict`. It is only reported: aliasing is detected at launch time. */
  readonly isRestrict?: boolean;
  /** From an `aligned` attribute, else 1. The variable's alignment is the larger of this and its type's. */
  readonly minimumAlign: number;
  /** `static` covers `constant` and `global` variables of any scope, and string literals. */
  readonly storage: "automatic" | "parameter" | "static";
  /** `&` or array decay was applied to the variable or to a part of it. An `element` lvalue alone does not count. */
  addressTaken: boolean;
  /** The bytes of a `static` variable that is read-only. */
  data?: StaticData;
  /** The initial bytes of any other `static` variable. They are zeros if it is defined without an initializer. */
  initialData?: StaticData | "zeros";
  /** For an `extern` variable: its definition in another source of the program. */
  definition?: VariableSymbol;
  /** The value of a `const` or `constant` variable whose initializer is a scalar or vector constant. */
  knownValue?: readonly ScalarValue[];
}

export interface FunctionSymbol {
  readonly kind: "function";
  readonly name: string;
  span: Span;
  readonly returnType: CType;
  readonly returnsSizeType?: boolean;
  readonly parameterTypes: readonly CType[];
  isKernel: boolean;
  readonly isOverloadable: boolean;
  requiredGroupSize?: Triple;
  requiredSubGroupSize?: number;
  groupSizeHint?: Triple;
  vectorTypeHint?: string;
  /** After linking it may be in another source, where it has a symbol of its own. */
  definition?: FunctionDefinition;
}

/** The size and nesting depth of a function. */
export interface CodeMetrics {
  /** The number of expressions and statements. */
  size: number;
  /** The maximum nesting depth of loops and branches. */
  depth: number;
}

export interface CallRecord {
  readonly callee: FunctionSymbol;
  readonly span: Span;
  /** The number of loops and branches that enclose the call. */
  readonly depth: number;
}

export interface FunctionDefinition {
  readonly symbol: FunctionSymbol;
  readonly parameters: readonly VariableSymbol[];
  readonly body: Block;
  /** Its variables in the `local` space. They have no `declare` statement. */
  readonly localVariables: readonly VariableSymbol[];
  /** The variables in the `global` space that it names. */
  readonly globalVariables: ReadonlySet<VariableSymbol>;
  /** Each function that it calls, with the first call. */
  readonly callees: ReadonlyMap<FunctionSymbol, Span>;
  /** Every call, in order. */
  readonly calls: readonly CallRecord[];
  /** Excludes callees. */
  readonly extent: Readonly<CodeMetrics>;
  /** The name of each built-in that it calls, with the first call. */
  readonly builtins: ReadonlyMap<string, Span>;
  /** The arguments of each of its `printf` calls. */
  readonly printCalls: readonly (readonly Expression[])[];
  /** Empty unless it has labels for `goto`. */
  readonly labels: readonly Label[];
  /** False when `FP_CONTRACT` is off at its start or anywhere within it. */
  readonly contractsFloats: boolean;
}
