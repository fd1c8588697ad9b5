/**
 * Debug information. A build collects it only if its settings have a `DebugInfo`. The IR then calls an empty marker
 * procedure before each statement, as LLVM calls `llvm.dbg` intrinsics, so no backend needs another instruction.
 */
import type { Context } from "../checker/context.ts";
import type { Scope as NameScope } from "../checker/scope.ts";
import type { Expression, FunctionDefinition, Statement, VariableSymbol } from "../checker/typed-tree.ts";
import type { Instruction, Location, Procedure, Variable } from "../ir/nodes.ts";
import { createAddress } from "../ir/values.ts";
import type { Language } from "../language.ts";
import { createCodeFlow, type Flow } from "../lower/flow/flow.ts";
import type { Program } from "../lower/program.ts";
import type { Scope } from "../lower/scope.ts";
import type * as ast from "../parser/ast.ts";
import type { Expansion, Span } from "../source/source-file.ts";

/** The range of `DebugFunction.lanes` that holds a variable. If `isIndirect`, its one lane points to the variable. */
export interface VariableLocation {
  readonly firstLane: number;
  readonly laneCount: number;
  readonly isIndirect: boolean;
}

export interface DebugFunction {
  readonly definition: FunctionDefinition;
  readonly lanes: readonly Variable[];
  /** A static variable is present only if the function names it. */
  readonly variables: ReadonlyMap<VariableSymbol, VariableLocation>;
}

/** What the checker knew at a statement. */
export interface CheckerState {
  readonly language: Language;
  restoreScope(): NameScope;
}

/** A point at which execution can stop: a statement, a loop's test or step, or a function's closing brace. */
export interface DebugStatement extends CheckerState {
  readonly span: Span;
  /** In a macro's definition if there are `macros`. */
  readonly location: Location;
  /** The macro invocations that produced it, innermost first. */
  readonly macros: readonly { readonly name: string; readonly location: Location }[];
  readonly program: Program;
}

/** These kinds do nothing themselves, or are marked at their conditions. */
const unmarkedKinds: ReadonlySet<Statement["kind"]> = new Set(["block", "case", "if", "label", "loop"]);

export class DebugInfo {
  /** By marker procedure. */
  readonly statements: Map<Procedure, DebugStatement> = new Map();
  readonly functions: Map<Procedure, DebugFunction> = new Map();
  readonly #checkerStates = new Map<Span, CheckerState & { readonly anchor: Span }>();
  readonly #enteredExpansions = new Set<Expansion>();

  /** Records the names that are visible to the statement `node` at `span`. */
  recordScope(span: Span, { language, scope }: Context, node?: ast.Statement): void {
    // The span of a macro's statement that starts with an argument, such as `a = b`, is the whole invocation.
    const expression = node?.kind === "expression" ? node.expression : undefined;
    const operatorSpan = expression && "operatorSpan" in expression ? expression.operatorSpan : undefined;
    const isWithinMacro = getDepth(scope.span) > getDepth(span) || span.end === operatorSpan?.expansion?.site.end;
    const anchor = [operatorSpan, scope.span].find((each) => isWithinMacro && getDepth(each) > getDepth(span)) ?? span;
    this.#checkerStates.set(span, { language, anchor, restoreScope: scope.capture() });
  }

  /** The markers to run before `statement`. */
  markStatement(scope: Scope, statement: Statement): Flow[] {
    const { kind, span } = statement;
    if (kind === "declare" && statement.isImplicit) return [];
    return unmarkedKinds.has(kind) ? this.#markInvocations(scope, span, span) : this.markSpan(scope, span);
  }

  /** The markers at `span`, with the names that were recorded for `statementSpan`. */
  markSpan(scope: Scope, span: Span, statementSpan: Span = span): Flow[] {
    const anchor = (span === statementSpan && this.#checkerStates.get(span)?.anchor) || span;
    return [...this.#markInvocations(scope, anchor, statementSpan), this.#createMarker(scope, anchor, statementSpan)];
  }

  /**
   * Marks the test or the step of the loop at `loopSpan`. A macro that supplies only that expression is not entered.
   */
  markLoopClause(scope: Scope, clause: Expression | undefined, loopSpan: Span): Flow[] {
    let span = clause?.span ?? loopSpan;
    while (span.expansion && span.expansion !== loopSpan.expansion) span = span.expansion.site;
    return this.markSpan(scope, span.expansion === loopSpan.expansion ? span : loopSpan, loopSpan);
  }

  markFunctionEnd(scope: Scope): Flow[] {
    const { span } = scope.definition.body;
    return this.markSpan(scope, { ...span, start: span.end - 1 }, span);
  }

  /** Returns `procedure` with a prologue that gives each variable in memory a lane that points to it. */
  describeFunction({ program, definition, variables: storages }: Scope, procedure: Procedure): Procedure {
    const lanes: Variable[] = [];
    const variables = new Map<VariableSymbol, VariableLocation>();
    const prologue: Instruction[] = [];
    for (const symbol of new Set([...storages.keys(), ...definition.localVariables])) {
      const storage = storages.get(symbol);
      const firstLane = lanes.length;
      if (storage?.kind === "variables") lanes.push(...storage.lanes.filter((lane) => lane !== undefined));
      else {
        const variable = { name: symbol.name, type: "ptr" } as const;
        const value = storage?.kind === "memory" ? storage.memory.address : createAddress(program.getObject(symbol));
        prologue.push({ kind: "set", variable, value });
        lanes.push(variable);
      }
      variables.set(symbol, {
        firstLane,
        laneCount: lanes.length - firstLane,
        isIndirect: storage?.kind !== "variables",
      });
    }
    const { body } = procedure;
    const described = { ...procedure, body: { ...body, instructions: [...prologue, ...body.instructions] } };
    this.functions.set(described, { definition, lanes, variables });
    return described;
  }

  /** A macro's first statement is preceded by a marker at its invocation, where a step over it stops. */
  #markInvocations(scope: Scope, span: Span, statementSpan: Span): Flow[] {
    const entered = listExpansions(span, scope.definition).filter((each) => !this.#enteredExpansions.has(each));
    for (const expansion of entered) this.#enteredExpansions.add(expansion);
    return entered.reverse().map(({ site }) => this.#createMarker(scope, site, statementSpan));
  }

  #createMarker({ program, definition }: Scope, span: Span, statementSpan: Span): Flow {
    const state = this.#checkerStates.get(statementSpan);
    if (!state) throw new Error("Internal error: the checker recorded no scope for a statement");
    const macros = listExpansions(span, definition).map(({ macro, site }) => ({
      name: macro,
      location: getSpellingLocation(site),
    }));
    // As a library function it has no effect on the analyses of the check device.
    const callee = { name: "marker", parameters: [], body: { instructions: [], yields: [] }, isLibrary: true };
    this.statements.set(callee, { ...state, span, location: getSpellingLocation(span), macros, program });
    return createCodeFlow([{ kind: "call", callee, operands: [], results: [] }]);
  }
}

/** The variables that are visible at `statement`, outermost first. */
export function listVisibleVariables(statement: DebugStatement): VariableSymbol[] {
  const scopes: NameScope[] = [];
  const innermost = statement.restoreScope();
  for (let scope: NameScope | undefined = innermost; scope; scope = scope.parent) scopes.unshift(scope);
  const bindings = scopes.flatMap((scope) => scope.listNames("variable").map((name) => innermost.lookUp(name)));
  return [...new Set(bindings)].filter((binding) => binding?.kind === "variable");
}

const getDepth = (span: Span | undefined): number => span?.expansion?.depth ?? 0;

/** The expansions around `span`, innermost first, except those that produced the whole function. */
function listExpansions(span: Span, { body }: FunctionDefinition): Expansion[] {
  const expansions: Expansion[] = [];
  for (let { expansion } = span; expansion && expansion !== body.span.expansion; expansion = expansion.site.expansion)
    expansions.push(expansion);
  return expansions;
}

/** A macro from the command line has no file to show, so its text is located at its invocation. */
function getSpellingLocation({ file, start, expansion }: Span): Location {
  return expansion && file.name.startsWith("<") ? getSpellingLocation(expansion.site) : file.getLocation(start);
}
