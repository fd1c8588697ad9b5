import { at } from "../arrays.ts";
import type {
  Case,
  Expression,
  LoopStatement,
  Label as SourceLabel,
  Statement,
  StatementsExpression,
} from "../checker/typed-tree.ts";
import { createEscapingFlow, emitEmbeddedFlows } from "./escapes.ts";
import { lowerExpression, lowerForEffects } from "./expressions.ts";
import {
  type Alternative,
  type Condition,
  createBranch,
  createCodeFlow,
  createExit,
  createGoto,
  createIfChain,
  createLoop,
  createMark,
  type Flow,
  type Label,
  wrapInBlock,
} from "./flow/flow.ts";
import { declareVariable, lowerIntoStorage } from "./lvalues.ts";
import type { Scope } from "./scope.ts";
import { lowerSwitch } from "./switch.ts";

/** The flow of a full expression, which `emit` lowers. */
export function lowerCode({ builder, escapes }: Scope, emit: () => void): Flow {
  const outerCount = escapes.length;
  const { instructions } = builder.buildRegion(() => void emit());
  if (escapes.length === outerCount) return createCodeFlow(instructions);
  return createEscapingFlow(builder, instructions, escapes.splice(outerCount));
}

export function lowerCondition(scope: Scope, expression: Expression): Condition {
  const { builder, escapes } = scope;
  const outerCount = escapes.length;
  const { instructions, yields } = builder.buildRegion(() => lowerExpression(scope, expression));
  if (escapes.length === outerCount) return { setup: [], test: { instructions, condition: at(yields, 0) } };
  const variable = { name: "condition", type: "bool" } as const;
  const assignment = { kind: "set", variable, value: at(yields, 0) } as const;
  const condition = { kind: "get", type: "bool", variable } as const;
  return {
    setup: [createEscapingFlow(builder, [...instructions, assignment], escapes.splice(outerCount))],
    test: { instructions: [condition], condition },
  };
}

export function getLabel(scope: Scope, source: SourceLabel | Case): Label {
  return scope.labels.getOrInsertComputed(source, () => ({ name: "name" in source ? source.name : "case" }));
}

export function lowerStatements(scope: Scope, statements: readonly Statement[]): Flow[] {
  return statements.flatMap((statement) => lowerStatement(scope, statement));
}

/** The statements of a `({ ... })`. */
export function lowerEmbeddedStatements(scope: Scope, { statements, span }: StatementsExpression): void {
  emitEmbeddedFlows(scope.builder, scope.escapes, lowerStatements(scope, statements), span);
}

function lowerStatement(scope: Scope, statement: Statement): readonly Flow[] {
  const markers = scope.program.debugInfo?.markStatement(scope, statement);
  const flows = lowerUnmarkedStatement(scope, statement);
  return markers ? [...markers, ...flows] : flows;
}

function lowerUnmarkedStatement(scope: Scope, statement: Statement): readonly Flow[] {
  switch (statement.kind) {
    case "block":
      return lowerStatements(scope, statement.statements);
    case "expression":
      return [lowerCode(scope, () => lowerForEffects(scope, statement.expression))];
    case "declare":
      return [lowerCode(scope, () => declareVariable(scope, statement.symbol, statement.initializer))];
    case "if":
      return lowerIf(scope, statement);
    case "loop":
      return lowerLoop(scope, statement);
    case "switch":
      return lowerSwitch(scope, statement);
    case "return": {
      const { value } = statement;
      const returnExit = createExit(scope.returnLabel);
      return value ? [lowerCode(scope, () => lowerIntoStorage(scope, scope.result, value)), returnExit] : [returnExit];
    }
    case "break":
    case "continue": {
      const target = statement.kind === "break" ? scope.breakLabel : scope.continueLabel;
      if (!target) throw new Error(`Internal error: no enclosing target for a ${statement.kind}`);
      return [createExit(target)];
    }
    case "goto":
      return [createGoto(getLabel(scope, statement.label))];
    case "label":
      return [createMark(getLabel(scope, statement.label))];
    case "case":
      return [createMark(getLabel(scope, statement))];
  }
}

function lowerIf(scope: Scope, first: Statement): readonly Flow[] {
  const alternatives: Alternative[] = [];
  let current: Statement | undefined = first;
  for (; current?.kind === "if"; current = current.alternate) {
    const markers = scope.program.debugInfo?.markSpan(scope, current.span);
    const { setup, test } = lowerCondition(scope, current.condition);
    alternatives.push({
      setup: markers ? [...markers, ...setup] : setup,
      test,
      body: lowerStatement(scope, current.consequent),
      location: scope.locate(current.span),
    });
  }
  return createIfChain(alternatives, current ? lowerStatement(scope, current) : []);
}

function lowerLoop(
  scope: Scope,
  { testsFirst, condition, step, unrollHint, body, span }: LoopStatement,
): readonly Flow[] {
  const breakLabel = { name: "broke" };
  const continueLabel = { name: "continued" };
  const location = scope.locate(span);
  const iteration = wrapInBlock(continueLabel, lowerStatement({ ...scope, breakLabel, continueLabel }, body));
  const isConstant = condition?.kind === "constant";
  if (!testsFirst && isConstant && !condition.value) return wrapInBlock(breakLabel, iteration);

  const isInfinite = !condition || (isConstant && condition.value);
  const lowered = isInfinite ? undefined : lowerCondition(scope, condition);
  const test = lowered ? [...lowered.setup, createBranch(lowered.test, [], [createExit(breakLabel)], location)] : [];
  const stepFlows = step ? [lowerCode(scope, () => lowerForEffects(scope, step))] : [];
  const { debugInfo } = scope.program;
  if (debugInfo) {
    test.unshift(...debugInfo.markLoopClause(scope, condition, span));
    if (step) stepFlows.unshift(...debugInfo.markLoopClause(scope, step, span));
  }
  return [
    createLoop(
      breakLabel,
      testsFirst ? [...test, ...iteration, ...stepFlows] : [...iteration, ...test],
      location,
      unrollHint,
    ),
  ];
}
