import { LIMITS } from "../limits.ts";
import type * as ast from "../parser/ast.ts";
import { getEndSpan, type Span } from "../source/source-file.ts";
import { evaluateInteger } from "./constants.ts";
import { type Context, type FunctionState, isInvalid, maximumAddedNesting, quoteType } from "./context.ts";
import { convertImplicitly, convertToCondition, createConversion, promoteInteger } from "./conversions.ts";
import { applyPragma, checkDeclaration, checkStaticAssert } from "./declarations.ts";
import { checkInteger, checkUnevaluated, checkValue } from "./expressions.ts";
import { convertValue } from "./folding.ts";
import { JumpScope } from "./jumps.ts";
import { convertToRvalue } from "./lvalues.ts";
import type { Block, Case, Expression, Statement } from "./typed-tree.ts";
import { type ScalarType, scalars, voidType } from "./types.ts";

type Syntax<Kind extends ast.Statement["kind"]> = Extract<ast.Statement, { kind: Kind }>;

const jumpKinds: readonly ast.Statement["kind"][] = ["return", "break", "continue", "goto"];

interface SwitchState {
  readonly type: ScalarType;
  readonly body: Statement[];
  /** By value, with undefined for `default`. */
  readonly cases: Map<bigint | undefined, Case>;
  hasNestedCases: boolean;
  /** Whether the switch may jump to the case `value`, or to `default` if `value` is undefined. */
  mayJumpTo(value: bigint | undefined): boolean;
}

/** Checks a body in the scope of its parameters. */
export function checkBody(context: Context, state: FunctionState, { statements, span }: ast.Block): Block {
  const body = context.reachability.runConditionally(true, () =>
    new BodyChecker(context, state, undefined).checkScope(statements),
  );
  context.debugInfo?.recordScope(span, context);
  return { kind: "block", statements: body, span };
}

/** GNU's `({ ... })`, whose value is that of its last statement. */
export function checkStatementExpression(context: Context, block: ast.Block): Expression {
  const { span } = block;
  const state = context.function;
  if (!state) return context.reportError(span, "statement expression not allowed at file scope");
  const statements = context.runInNestedScope(span, () =>
    new BodyChecker(context, state, context.jumps).checkScope(block.statements),
  );
  const last = block.statements.findLast(({ kind }) => kind !== "empty");
  const final = last?.kind === "expression" ? statements.pop() : undefined;
  const result = final?.kind === "expression" ? final.expression : undefined;
  return { kind: "statements", statements, result, type: result?.type ?? voidType, span };
}

class BodyChecker {
  readonly #context: Context;
  readonly #state: FunctionState;
  readonly #isInExpression: boolean;
  readonly #jumps: JumpScope;
  #switch: SwitchState | undefined;

  /** `enclosingJumps` is present for a statement expression. */
  constructor(context: Context, state: FunctionState, enclosingJumps: JumpScope | undefined) {
    this.#context = context;
    this.#state = state;
    this.#isInExpression = enclosingJumps !== undefined;
    this.#jumps = new JumpScope(context, state, enclosingJumps);
  }

  checkScope(nodes: readonly ast.Statement[]): Statement[] {
    return this.#jumps.run(() => this.checkStatements(nodes, []));
  }

  checkStatements(nodes: readonly ast.Statement[], output: Statement[]): Statement[] {
    for (const node of nodes) this.#appendStatement(node, output);
    return output;
  }

  #checkBlock(nodes: readonly ast.Statement[], span: Span): Block {
    this.#context.debugInfo?.recordScope(span, this.#context);
    return {
      kind: "block",
      statements: this.#context.runInNestedScope(span, () => this.checkStatements(nodes, [])),
      span,
    };
  }

  #checkSubstatement(node: ast.Statement, levels = 1): Statement {
    const block = this.#context.runInBranch(
      () => this.#checkBlock(node.kind === "block" ? node.statements : [node], node.span),
      levels,
    );
    if (node.kind === "block") return block;
    const [only, second] = block.statements;
    return only && !second ? only : block;
  }

  #checkCondition(node: ast.Expression): Expression {
    return convertToCondition(this.#context, checkValue(this.#context, node));
  }

  #appendStatement(node: ast.Statement, output: Statement[]): void {
    const context = this.#context;
    const { span } = node;
    context.countNode();
    context.debugInfo?.recordScope(span, context, node);
    switch (node.kind) {
      case "expression":
        output.push(this.#checkExpressionStatement(node.expression, span));
        break;
      case "declaration":
        for (const statement of checkDeclaration(context, node)) output.push(statement);
        break;
      case "block":
        output.push(this.#checkBlock(node.statements, span));
        break;
      case "if":
        output.push(this.#checkIfChain(node));
        break;
      case "while":
      case "do":
      case "for":
        output.push(context.runInNestedScope(span, () => this.#checkLoop(node)));
        break;
      case "switch":
        output.push(this.#checkSwitch(node));
        break;
      case "case":
      case "default":
        this.#checkCase(node, output);
        break;
      case "break":
      case "continue":
        if (this.#jumps.checkExit(node.kind, span)) output.push({ kind: node.kind, span });
        break;
      case "return":
        output.push({ kind: "return", value: this.#checkReturnValue(node), span });
        break;
      case "label":
        context.reachability.isReachable = true;
        output.push({ kind: "label", label: this.#jumps.resolveLabel(node.name, true), span });
        break;
      case "goto":
        output.push({ kind: "goto", label: this.#jumps.resolveLabel(node.label, false), span });
        break;
      case "local-labels":
        for (const name of node.names) this.#jumps.declareLocalLabel(name);
        break;
      case "static-assert":
        checkStaticAssert(context, node);
        break;
      case "pragma":
        applyPragma(context, node);
        break;
      case "error":
        // The invalid statement may have been a `return`.
        this.#state.hasReturn = true;
        break;
      case "empty":
        break;
    }
    if (jumpKinds.includes(node.kind)) {
      this.#state.jumpCount++;
      context.reachability.isReachable = false;
    }
  }

  /** A `({ ... })` whose value is unused is a plain block. */
  #checkExpressionStatement(node: ast.Expression, span: Span): Statement {
    if (node.kind === "block" && !this.#isInExpression) return this.#checkBlock(node.statements, span);
    return { kind: "expression", expression: checkValue(this.#context, node), span };
  }

  #checkIfChain(first: Syntax<"if">): Statement {
    const branches: { condition: Expression; consequent: Statement; span: Span }[] = [];
    const { reachability } = this.#context;
    let isEndReachable = false;
    let rest: ast.Statement | undefined = first;
    for (; rest?.kind === "if"; rest = rest.alternate) {
      this.#context.extendChain(1, rest.span);
      this.#context.debugInfo?.recordScope(rest.span, this.#context);
      const condition = this.#checkCondition(rest.condition);
      const { isReachable } = reachability;
      reachability.isReachable &&= reachability.mayEqual(condition, true);
      const consequent = this.#checkSubstatement(rest.consequent, Math.min(branches.length + 1, maximumAddedNesting));
      branches.push({ condition, consequent, span: rest.span });
      isEndReachable ||= reachability.isReachable;
      reachability.isReachable = isReachable && reachability.mayEqual(condition, false);
    }
    let alternate = rest && this.#checkSubstatement(rest, Math.min(branches.length, maximumAddedNesting));
    reachability.isReachable ||= isEndReachable;
    this.#context.extendChain(-branches.length, first.span);
    for (const { condition, consequent, span } of branches.reverse()) {
      alternate = { kind: "if", condition, consequent, alternate, span };
    }
    return alternate as Statement;
  }

  #checkLoop(node: Syntax<"while" | "do" | "for">): Statement {
    const { span } = node;
    const setup = node.kind === "for" && node.init ? this.checkStatements([node.init], []) : [];
    const unrollHint = node.unroll && this.#evaluateUnrollCount(node.unroll);
    this.#context.debugInfo?.recordScope(span, this.#context);
    const jumps = this.#jumps;
    const condition = jumps.runInConstruct("loop-header", () => node.condition && this.#checkCondition(node.condition));
    const { reachability } = this.#context;
    const mayRun = node.kind === "do" || !condition || reachability.mayEqual(condition, true);
    const step = reachability.runConditionally(mayRun, () =>
      jumps.runInConstruct("loop-header", () =>
        node.kind === "for" ? node.step && checkValue(this.#context, node.step) : undefined,
      ),
    );
    const body = reachability.runConditionally(mayRun, () =>
      jumps.runInConstruct("loop", () => this.#checkSubstatement(node.body)),
    );
    const loop: Statement = { kind: "loop", testsFirst: node.kind !== "do", condition, step, unrollHint, body, span };
    return setup.length > 0 ? { kind: "block", statements: [...setup, loop], span } : loop;
  }

  /** A count that is not a constant is ignored, with a warning: the hint changes no value. */
  #evaluateUnrollCount({ count, span }: ast.UnrollHint): number | undefined {
    if (!count) return Infinity;
    const isUndeclared = count.kind === "identifier" && !this.#context.lookUp(count.name);
    const value = isUndeclared
      ? undefined
      : evaluateInteger(convertToRvalue(this.#context, checkUnevaluated(this.#context, count)));
    if (value !== undefined && value >= 0n) return Math.max(Number(value), 1);
    this.#context.diagnostics.reportAdvisory(span, "unroll count is not a non-negative integer constant; ignoring it");
    return undefined;
  }

  #checkSwitch(node: Syntax<"switch">): Statement {
    const context = this.#context;
    const selector = promoteInteger(checkValue(context, node.value));
    const type = selector.type.kind === "scalar" && !selector.type.isFloat ? selector.type : undefined;
    if (!type && !isInvalid(selector)) {
      context.reportError(
        selector.span,
        `statement requires expression of integer type (${quoteType(selector.type)} invalid)`,
      );
    }
    const outer = this.#switch;
    const { isReachable } = context.reachability;
    const constantSelector =
      selector.kind === "constant" ? BigInt(convertValue(selector.value, type ?? scalars.long)) : undefined;
    const switchState: SwitchState = {
      type: type ?? scalars.long,
      body: [],
      cases: new Map(),
      hasNestedCases: false,
      mayJumpTo: (value) =>
        isReachable &&
        (constantSelector === undefined ||
          (value === undefined ? !switchState.cases.has(constantSelector) : value === constantSelector)),
    };
    this.#switch = switchState;
    const statements = node.body.kind === "block" ? node.body.statements : [node.body];
    const checkArms = (): Statement[] =>
      this.#jumps.runInConstruct("switch", () => this.checkStatements(statements, switchState.body));
    context.reachability.runConditionally(false, () =>
      context.runInBranch(() => context.runInNestedScope(node.body.span, checkArms)),
    );
    this.#switch = outer;
    const { body, cases, hasNestedCases } = switchState;
    return { kind: "switch", selector, body, cases: [...cases.values()], hasNestedCases, span: node.span };
  }

  #checkCase(node: Syntax<"case" | "default">, output: Statement[]): void {
    const context = this.#context;
    const switchState = this.#switch;
    const { span } = node;
    if (!switchState) {
      context.reportError(span, `'${node.kind}' statement not in switch statement`);
      return;
    }
    switchState.hasNestedCases ||= output !== switchState.body;
    for (const value of node.kind === "case" ? this.#evaluateCaseValues(node, switchState.type) : [undefined]) {
      const previous = switchState.cases.get(value);
      if (previous) {
        const message =
          value === undefined ? "multiple default labels in one switch" : `duplicate case value '${value}'`;
        context.reportError(span, message, { notes: [{ message: "previous case defined here", span: previous.span }] });
        return;
      }
      const marker: Case = { kind: "case", value, span };
      context.countNode();
      context.reachability.isReachable ||= switchState.mayJumpTo(value);
      switchState.cases.set(value, marker);
      output.push(marker);
    }
  }

  #evaluateCaseValues(node: Syntax<"case">, type: ScalarType): bigint[] {
    const first = checkInteger(this.#context, node.value);
    const last = node.last ? checkInteger(this.#context, node.last) : first;
    if (first === undefined || last === undefined) return [];
    const length = Number(last - first) + 1;
    if (length <= LIMITS.range) return Array.from({ length }, (_, i) => BigInt(convertValue(first + BigInt(i), type)));
    this.#context.reportError(node.span, `case range covers more than ${LIMITS.range} values`);
    return [];
  }

  #checkReturnValue({ value: node, span }: Syntax<"return">): Expression | undefined {
    const context = this.#context;
    const { name, returnType } = this.#state.symbol;
    this.#state.hasReturn = true;
    const value = node && checkValue(context, node);
    if (returnType.kind === "error") return value;
    if (returnType.kind !== "void") {
      if (value) return convertImplicitly(context, value, returnType, "returning");
      return context.reportError(span, `non-void function '${name}' should return a value`);
    }
    if (!value || value.type.kind === "void" || isInvalid(value)) return value;
    const { file, start, expansion } = span;
    if (!expansion && /^return[ \t]*(?:[\r\n]|\/\/)/.test(file.text.slice(start, span.end))) {
      const fix = { span: getEndSpan(file.createSpan(start, start + "return".length)), text: ";" };
      context.reportError(fix.span, `expected ';' after 'return' in void function '${name}'`, { fix });
    } else context.reportError(span, `void function '${name}' should not return a value`);
    return createConversion("toVoid", value, returnType);
  }
}
