import type { DebugInfo } from "../debug/info.ts";
import type { Recorder } from "../editor/recorder.ts";
import { getFeatures } from "../features.ts";
import type { Language } from "../language.ts";
import { LIMITS } from "../limits.ts";
import type { Name } from "../parser/ast.ts";
import { type DiagnosticDetails, type Diagnostics, FatalError } from "../source/diagnostics.ts";
import type { Span } from "../source/source-file.ts";
import { findNearestName } from "../source/spelling.ts";
import type { Target } from "../target.ts";
import type { JumpScope } from "./jumps.ts";
import { Reachability } from "./reachability.ts";
import { type Binding, Scope } from "./scope.ts";
import type {
  CallRecord,
  CodeMetrics,
  Expression,
  FunctionSymbol,
  Label,
  Lvalue,
  VariableSymbol,
} from "./typed-tree.ts";
import { type CType, errorType, formatTypeName, type Space } from "./types.ts";
import { findUnsupportedFeature } from "./unsupported-names.ts";

export interface CheckOptions {
  readonly target: Target;
  readonly language: Language;
  readonly diagnostics: Diagnostics;
  readonly recorder?: Recorder;
  readonly debugInfo?: DebugInfo;
}

/** The state collected while checking one function body. */
export interface FunctionState {
  readonly symbol: FunctionSymbol;
  readonly outermostScope: Scope;
  readonly localVariables: VariableSymbol[];
  readonly globalVariables: Set<VariableSymbol>;
  readonly callees: Map<FunctionSymbol, Span>;
  readonly calls: CallRecord[];
  readonly extent: CodeMetrics;
  readonly builtins: Map<string, Span>;
  readonly printCalls: (readonly Expression[])[];
  readonly labels: Map<string, { readonly label: Label; isDefined: boolean }>;
  contractsFloats: boolean;
  hasReturn: boolean;
  /** The number of `return`, `break`, `continue` and `goto` statements so far. */
  jumpCount: number;
}

/**
 * The approximate maximum depth that lowering adds by nesting the code after a jump, or an `else if`, inside a branch.
 */
export const maximumAddedNesting = 12;

/** The state of one run of the checker. */
export class Context {
  readonly target: Target;
  readonly language: Language;
  readonly diagnostics: Diagnostics;
  readonly recorder: Recorder | undefined;
  readonly debugInfo: DebugInfo | undefined;
  /** Present when checking the built-in library. */
  readonly declareMissing: ((name: string) => void) | undefined;
  readonly fileScope: Scope = new Scope();
  readonly variables: VariableSymbol[] = [];
  readonly globalVariables: VariableSymbol[] = [];
  /** The names of the functions that are defined anywhere in the program. */
  readonly definedNames: Set<string> = new Set();
  /** The first use of each `extern` variable that had no definition yet. */
  readonly externalUses: Map<VariableSymbol, Span> = new Map();
  readonly reachability: Reachability = new Reachability();
  readonly onePastEndElements: Set<Lvalue> = new Set();
  readonly #reportedFeatures = new Set<string>();
  scope: Scope = this.fileScope;
  /** Of the innermost function body or statement expression. */
  jumps: JumpScope | undefined;
  function: FunctionState | undefined;
  /** The state of `FP_CONTRACT`. */
  contractsFloats = true;
  #chainLength = 0;
  #branchDepth = 0;

  constructor(
    { target, language, diagnostics, recorder, debugInfo }: CheckOptions,
    declareMissing?: (name: string) => void,
  ) {
    this.target = target;
    this.language = language;
    this.diagnostics = diagnostics;
    this.recorder = recorder;
    this.debugInfo = debugInfo;
    this.declareMissing = declareMissing;
  }

  get isLibrary(): boolean {
    return this.declareMissing !== undefined;
  }

  /** The address space of a pointee that has no qualifier. */
  get defaultPointerSpace(): Space {
    return this.language.hasGenericSpace ? "generic" : "private";
  }

  /** Reports an error and returns an error expression. */
  reportError(span: Span, message: string, details?: DiagnosticDetails): Expression {
    this.diagnostics.error(span, message, details);
    return createErrorExpression(span);
  }

  reportWarning(span: Span, message: string, details?: DiagnosticDetails): void {
    this.diagnostics.warning(span, message, details);
  }

  /** Warns about a run-time error, unless the current code is unreachable. */
  warnIfReachable(span: Span, message: string): void {
    if (this.reachability.isReachable) this.reportWarning(span, message);
  }

  /** Reports an unknown name, and suggests the nearest of `knownNames` if one is similar enough. */
  reportUnknownName({ text, span }: Name, message: string, knownNames: readonly string[]): Expression {
    if (this.diagnostics.stopped) return createErrorExpression(span);
    const feature = findUnsupportedFeature(text);
    if (feature) return this.#reportFeatureOnce({ text, span }, feature);
    // A similar name, such as `__builtin_fmax` for `__builtin_fmaxl`, would be a different function.
    if (text.startsWith("__builtin_")) return this.reportError(span, `clang's built-in '${text}' is not supported`);
    const nearest = findNearestName(text, knownNames);
    if (!nearest) return this.reportError(span, message);
    return this.reportError(span, `${message}; did you mean '${nearest}'?`, { fix: { span, text: nearest } });
  }

  #reportFeatureOnce({ text, span }: Name, feature: string): Expression {
    if (!this.#reportedFeatures.has(feature)) this.reportError(span, `'${text}' is part of ${feature}`);
    this.#reportedFeatures.add(feature);
    return createErrorExpression(span);
  }

  /** Reports that `subject` requires `extension`, which only the CPU device supports. */
  reportMissingExtension(span: Span, subject: string, extension: string, details?: DiagnosticDetails): void {
    const explanation = `which the ${this.target.name} device lacks; the cpu device has it`;
    this.reportError(span, `${subject} requires ${extension} support, ${explanation}`, details);
  }

  /** Reports an error unless the device supports `feature`, an optional feature of OpenCL C 3.0. */
  requireFeature(span: Span, subject: string, feature: string): void {
    if (!getFeatures(this.target).includes(feature)) this.reportMissingExtension(span, subject, feature);
  }

  reportRedefinition(name: Name, previous: Span, message = `redefinition of '${name.text}'`): void {
    this.reportError(name.span, message, { notes: [{ message: "previous definition is here", span: previous }] });
  }

  lookUp(name: string): Binding | undefined {
    const binding = this.scope.lookUp(name);
    if (binding || !this.declareMissing) return binding;
    this.declareMissing(name);
    return this.scope.lookUp(name);
  }

  /** Binds a name that must be new in its scope. */
  declare(name: Name, binding: Binding): void {
    this.recorder?.recordDeclaration(name, binding, this.scope.span);
    const previous = this.scope.getOwnBinding(name.text);
    if (previous) this.reportRedefinition(name, previous.span);
    else this.scope.bind(name.text, binding);
  }

  runInScope<T>(scope: Scope, action: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = action();
    this.scope = outer;
    return result;
  }

  runInNestedScope<T>(span: Span, action: () => T): T {
    return this.runInScope(new Scope(this.scope, span), action);
  }

  /** Checks the body of a loop, or one side of a branch. */
  runInBranch<T>(action: () => T, levels = 1): T {
    const extent = this.function?.extent;
    this.#branchDepth += levels;
    if (extent) extent.depth = Math.max(extent.depth, this.#branchDepth);
    const result = action();
    this.#branchDepth -= levels;
    return result;
  }

  /** Adds one expression or statement to the size of the current function. */
  countNode(): void {
    if (this.function) this.function.extent.size++;
  }

  recordCall(callee: FunctionSymbol, span: Span): void {
    if (!this.function) return;
    const { callees, calls, jumpCount } = this.function;
    if (!callees.has(callee)) callees.set(callee, span);
    calls.push({ callee, span, depth: this.#branchDepth + Math.min(jumpCount, maximumAddedNesting) });
  }

  /** Counts the links of `a + b + ...` and else-if chains, which deepen the tree without nesting in the source. */
  extendChain(linkCount: number, span: Span): void {
    this.#chainLength += linkCount;
    if (this.#chainLength > LIMITS.chain) {
      throw new FatalError(span, `chain of operators or 'else if' exceeds the maximum length of ${LIMITS.chain}`);
    }
  }
}

export function createErrorExpression(span: Span): Expression {
  return { kind: "error", type: errorType, span };
}

export function isInvalid({ type }: { readonly type: CType }): boolean {
  return type.kind === "error" || (type.kind === "pointer" && isInvalid({ type: type.pointee }));
}

export function quoteType(type: CType): string {
  return `'${formatTypeName(type)}'`;
}
