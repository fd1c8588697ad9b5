import { getOutermostSpan, type typed } from "@ndrange/compiler";
import type { AnalysisContext, JumpTargets } from "./context.ts";
import { evaluateExpression, evaluateInitializer, runBranch } from "./expressions.ts";
import { type Facts, findDivergenceSource, joinFacts, taintFacts, uniform } from "./facts.ts";

export function runFunction(
  context: AnalysisContext,
  { parameters, body }: typed.FunctionDefinition,
  args: readonly Facts[],
): Facts {
  const exits: JumpTargets = { return: {} };
  for (const [index, symbol] of parameters.entries()) context.flow.setFacts(symbol, args[index] ?? uniform);
  runStatement({ ...context, exits }, body);
  context.flow.mergeJumpsTo(exits.return);
  for (const symbol of parameters) context.flow.setFacts(symbol, uniform);
  return exits.return.result ?? uniform;
}

export function runStatement(context: AnalysisContext, statement: typed.Statement): void {
  const { flow, exits } = context;
  flow.consumeSteps(1);
  switch (statement.kind) {
    case "block":
      for (const each of statement.statements) runStatement(context, each);
      break;
    case "expression":
      evaluateExpression(context, statement.expression);
      break;
    case "declare":
      flow.setFacts(statement.symbol, evaluateInitializer(context, statement.initializer));
      break;
    case "if": {
      const { condition, consequent, alternate } = statement;
      runBranch(
        context,
        condition,
        () => runStatement(context, consequent),
        () => alternate && runStatement(context, alternate),
      );
      break;
    }
    case "loop":
      runLoop(context, statement);
      break;
    case "switch":
      runSwitch(context, statement);
      break;
    case "case":
      flow.mergeJumpsTo(statement);
      break;
    case "label":
      flow.mergeJumpsTo(statement.label);
      break;
    case "goto": {
      // Backward jumps are not followed, since their label has already been visited.
      const isForward = getOutermostSpan(statement.label.span).start > getOutermostSpan(statement.span).start;
      flow.jumpTo(isForward ? statement.label : undefined, statement);
      break;
    }
    case "return": {
      const value = taintFacts(
        statement.value ? evaluateExpression(context, statement.value) : uniform,
        flow.divergence?.source,
      );
      if (flow.isReached) exits.return.result = joinFacts(exits.return.result ?? value, value);
      flow.jumpTo(exits.return, statement);
      break;
    }
    default:
      flow.jumpTo(exits[statement.kind], statement);
  }
}

function runLoop(context: AnalysisContext, { testsFirst, condition, body, step }: typed.LoopStatement): void {
  const { flow } = context;
  const exits = { ...context.exits, break: {}, continue: {} };
  const runLoopTest = (): void => {
    if (!condition) return;
    runBranch(
      context,
      condition,
      () => {},
      () => flow.jumpTo(exits.break),
    );
  };
  flow.iterateToFixedPoint(() => {
    if (testsFirst) runLoopTest();
    runStatement({ ...context, exits }, body);
    flow.mergeJumpsTo(exits.continue);
    if (step) evaluateExpression(context, step);
    if (!testsFirst) runLoopTest();
  });
  flow.mergeJumpsTo(exits.break);
}

function runSwitch(context: AnalysisContext, { selector, cases, body }: typed.SwitchStatement): void {
  const { flow } = context;
  const inner = { ...context, exits: { ...context.exits, break: {} } };
  flow.runUnderCondition(selector.span, findDivergenceSource(evaluateExpression(context, selector)), () => {
    for (const each of cases) flow.forkTo(each);
    flow.jumpTo(cases.some(({ value }) => value === undefined) ? undefined : inner.exits.break);
    for (const each of body) runStatement(inner, each);
    flow.mergeJumpsTo(inner.exits.break);
  });
}
