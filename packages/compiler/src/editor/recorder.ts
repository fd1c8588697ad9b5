import { isBuiltin } from "../checker/builtins/calls.ts";
import { findClangBuiltin } from "../checker/builtins/clang/signatures.ts";
import type { Signature } from "../checker/builtins/patterns.ts";
import { resolveBuiltin } from "../checker/builtins/resolution.ts";
import type { CallSite } from "../checker/calls.ts";
import type { Context } from "../checker/context.ts";
import type { Binding, Scope, Tag } from "../checker/scope.ts";
import type { Expression, FunctionSymbol, Label, Lvalue, VariableSymbol } from "../checker/typed-tree.ts";
import { type Field, isStructOrUnion, type StructType, type VectorType } from "../checker/types.ts";
import type { Declarator, Name, Specifiers } from "../parser/ast.ts";
import type { Macro } from "../preprocessor/macro.ts";
import type { Token } from "../preprocessor/token.ts";
import type { Span } from "../source/source-file.ts";
import type {
  DeclarationSyntax,
  Inclusion,
  MemberAccess,
  NamedCall,
  Occurrence,
  Overloads,
  SymbolInfo,
} from "./occurrences.ts";
import { resolvePartialCall } from "./overloads.ts";

type Role = Occurrence["role"];

/** Collects name occurrences from the preprocessor and the checker. An ordinary build has no recorder. */
export class Recorder {
  readonly occurrences: Occurrence[] = [];
  readonly accesses: MemberAccess[] = [];
  readonly calls: NamedCall[] = [];
  readonly inclusions: Inclusion[] = [];
  readonly #symbolInfos = new Map<Tag | Field | Label, SymbolInfo>();
  readonly #declarationSyntax = new Map<Span, DeclarationSyntax>();
  readonly #latestDeclarations = new Map<SymbolInfo, Occurrence>();
  /** Keyed by the span of a variable or member lvalue. */
  readonly #occurrencesBySpan = new Map<Span, Occurrence>();

  recordMacro(name: Token, role: Role, macro: Macro | "computed" | null, site?: Span): void {
    this.#addOccurrence({ text: name.text, span: name }, role, { kind: "macro", macro: macro ?? undefined, site });
  }

  /** Must be called before the declarator's name is declared. */
  recordDeclarator(specifiers: Specifiers, declarator: Declarator): void {
    if (declarator.name) this.#declarationSyntax.set(declarator.name.span, { specifiers, declarator });
  }

  recordDeclaration(
    name: Name,
    binding: Binding | FunctionSymbol,
    scope: Span | undefined,
    role: Role = "definition",
  ): void {
    if (binding.kind === "functions") return;
    // Functions and parameters are declared twice: with the header, and again with the body.
    const latest = this.#latestDeclarations.get(binding);
    const occurrence = latest?.span === name.span ? latest : this.#addOccurrence(name, role, binding);
    occurrence.role = role;
    occurrence.scope = scope;
  }

  recordFunctionHeader(
    specifiers: Specifiers,
    declarator: Declarator,
    symbol: FunctionSymbol,
    parameters: readonly VariableSymbol[],
    parameterListSpan: Span,
  ): void {
    this.recordDeclarator(specifiers, declarator);
    if (declarator.name) this.recordDeclaration(declarator.name, symbol, undefined, "declaration");
    for (const parameter of parameters) {
      if (parameter.name)
        this.recordDeclaration({ text: parameter.name, span: parameter.span }, parameter, parameterListSpan);
    }
  }

  recordUse(name: Name, binding: Binding): void {
    const symbolInfo = binding.kind === "functions" ? binding.overloads[0] : binding;
    if (symbolInfo) this.#occurrencesBySpan.set(name.span, this.#addOccurrence(name, "read", symbolInfo));
  }

  recordWrite(lvalue: Lvalue): void {
    let root = lvalue;
    while (root.kind === "components" || root.kind === "element") root = root.base;
    const target =
      root.kind === "variable" || root.kind === "member" ? this.#occurrencesBySpan.get(root.span) : undefined;
    if (target) target.role = "write";
  }

  recordTag(name: Name, role: Role, scope: Scope): void {
    const tag = scope.lookUpTag(name.text);
    if (tag) this.#addOccurrence(name, role, this.#internSymbolInfo(tag, { kind: "tag", tag })).scope = scope.span;
  }

  recordLabel(name: Name, role: Role, label: Label, scope: Span | undefined): void {
    this.#addOccurrence(name, role, this.#internSymbolInfo(label, { kind: "label", label })).scope = scope;
  }

  /** Must be called after `struct` is laid out. */
  recordFields(struct: StructType, fields: readonly Field[] = struct.fields, base = 0): void {
    for (const field of fields) {
      const offset = base + field.offset;
      const existing = this.#symbolInfos.get(field);
      if (existing) Object.assign(existing, { struct, offset });
      else if (field.name) {
        const symbolInfo = this.#internSymbolInfo(field, { kind: "field", field, struct, offset });
        this.#addOccurrence({ text: field.name, span: field.span }, "definition", symbolInfo);
      } else if (isStructOrUnion(field.type)) this.recordFields(struct, field.type.fields, offset);
    }
  }

  /** `span` covers the whole member expression, if there is one. */
  recordFieldUse(name: Name, field: Field | undefined, span: Span): void {
    const symbolInfo = field && this.#symbolInfos.get(field);
    if (symbolInfo) this.#occurrencesBySpan.set(span, this.#addOccurrence(name, "read", symbolInfo));
  }

  recordSwizzle(name: Name, vector: VectorType, indices: readonly number[]): void {
    this.#addOccurrence(name, "read", { kind: "swizzle", vector, indices });
  }

  recordCall(context: Context, call: CallSite, result: Expression): void {
    const { name, values } = call;
    const binding = context.scope.lookUp(name.text);
    const userOverloads = binding?.kind === "functions" ? [...binding.overloads] : [];
    const getOverloads = (activeArgument: number): Overloads =>
      resolvePartialCall(context, call, userOverloads, activeArgument);
    this.calls.push({ name: name.text, span: name.span, getOverloads });
    let signature: Signature | FunctionSymbol | undefined;
    if (result.kind === "call" && result.span === call.span) signature = result.callee;
    else if (findClangBuiltin(name.text)) signature = resolveBuiltin(context, name.text, values)?.signature;
    else if (result.kind === "builtin" && result.span === call.span) {
      signature = { returnType: result.type, parameterTypes: result.parameterTypes };
    } else if (userOverloads[0]) signature = userOverloads[0];
    else if (!isBuiltin(name.text)) return;
    else if (result.kind !== "error")
      signature = { returnType: result.type, parameterTypes: values.map(({ type }) => type) };
    this.#addOccurrence(name, "read", signature && "kind" in signature ? signature : { kind: "builtin", signature });
  }

  #internSymbolInfo(subject: Tag | Field | Label, newInfo: SymbolInfo): SymbolInfo {
    return this.#symbolInfos.getOrInsert(subject, newInfo);
  }

  #addOccurrence({ text, span }: Name, role: Role, symbolInfo: SymbolInfo): Occurrence {
    const syntax = role === "read" ? undefined : this.#declarationSyntax.get(span);
    const occurrence: Occurrence = { name: text, span, symbolInfo, role, scope: undefined, syntax };
    this.occurrences.push(occurrence);
    if (role !== "read") this.#latestDeclarations.set(symbolInfo, occurrence);
    return occurrence;
  }
}
