/** Compiles a debugger's expression in the scope of a statement, with the same stages as a program. */
import { Context } from "../checker/context.ts";
import { convertToCondition } from "../checker/conversions.ts";
import { checkValue } from "../checker/expressions.ts";
import { findBuiltinType } from "../checker/named-types.ts";
import type { Scope as NameScope } from "../checker/scope.ts";
import type { Expression } from "../checker/typed-tree.ts";
import type { CType } from "../checker/types.ts";
import { testFeature } from "../feature-tests.ts";
import type { Binding, Procedure, Value } from "../ir/nodes.ts";
import { createBinding } from "../ir/values.ts";
import { createFunctionScope } from "../lower/calls.ts";
import { lowerExpression } from "../lower/expressions.ts";
import {
  allocateVariable,
  createMemoryStorage,
  lowerIntoStorage,
  lowerLvalue,
  writeStorage,
} from "../lower/lvalues.ts";
import { allocatePrivateObject } from "../lower/memory.ts";
import { getVariableAlignment } from "../lower/program-storage.ts";
import { getLaneType, mapLanes } from "../lower/scalars.ts";
import type { Scope } from "../lower/scope.ts";
import type * as ast from "../parser/ast.ts";
import { Cursor } from "../parser/cursor.ts";
import { parseExpression } from "../parser/expressions.ts";
import { Scopes } from "../parser/scopes.ts";
import { createPredefinedMacroLookup } from "../predefined-macros.ts";
import type { Macro } from "../preprocessor/macro.ts";
import type { PreprocessOptions } from "../preprocessor/options.ts";
import { preprocess } from "../preprocessor/preprocess.ts";
import { formatTokens, type Token } from "../preprocessor/token.ts";
import { Diagnostics } from "../source/diagnostics.ts";
import { getOutermostSpan, SourceFile } from "../source/source-file.ts";
import type { DebugFunction, DebugStatement } from "./info.ts";

export interface ExpressionContext {
  readonly statement: DebugStatement;
  /** The function that contains `statement`. */
  readonly debugFunction: DebugFunction;
  /** The program's macro definitions. */
  readonly macros: readonly Macro[];
}

export interface CompiledExpression {
  /** It returns a condition as a `bool`, and any other value as a pointer to it. */
  readonly procedure: Procedure;
  /** For each parameter of `procedure`, its index in `DebugFunction.lanes`. */
  readonly laneIndices: readonly number[];
  readonly type: CType;
}

const assignmentOperatorPattern = /^(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=)$/;

/** Throws an `Error` with the first diagnostic's message if `text` is invalid. */
export function compileExpression(text: string, where: ExpressionContext, isCondition: boolean): CompiledExpression {
  const { statement, debugFunction } = where;
  const { language, program } = statement;
  const names = statement.restoreScope();
  const diagnostics = new Diagnostics();
  const runStage = <T>(stage: () => T | undefined): T => {
    const result = diagnostics.runUntilFatal(stage);
    const error = diagnostics.list.find(({ severity }) => severity === "error");
    if (error || !result) throw new Error(error?.message);
    return result;
  };

  const options = { predefined: createMacroLookup(where, names), testFeature };
  const { tokens } = runStage(() => preprocess(new SourceFile("<expression>", text), options, diagnostics));
  const assignment = tokens.find((token) => assignmentOperatorPattern.test(token.text));
  if (assignment)
    throw new Error(`'${assignment.text}' is not allowed: an expression cannot change the kernel's state`);
  const syntax = runStage(() => parseTokens(tokens, statement, names, diagnostics));
  const context = new Context({ target: program.library.target, language, diagnostics });
  context.scope = names;
  const expression = runStage(() => {
    const value = checkValue(context, syntax);
    return isCondition ? convertToCondition(context, value) : value;
  });
  if (expression.type.kind === "void" || expression.type.kind === "image")
    throw new Error(`an expression of ${expression.type.kind} type has no value to show`);

  const scope = createFunctionScope(program, debugFunction.definition, { kind: "variables", lanes: [] });
  const parameters: Binding[] = [];
  const laneIndices: number[] = [];
  let type: CType = expression.type;
  const body = scope.builder.buildRegion(() => {
    for (const name of new Set(tokens.map((token) => token.text))) {
      const symbol = names.lookUp(name);
      const location = symbol?.kind === "variable" && debugFunction.variables.get(symbol);
      if (!location) continue;
      const lanes = location.isIndirect
        ? [createBinding("ptr")]
        : mapLanes(symbol.type, (lane) => createBinding(getLaneType(symbol.type, lane)));
      parameters.push(...lanes);
      laneIndices.push(...lanes.map((_, lane) => location.firstLane + lane));
      const [address] = lanes;
      if (address && location.isIndirect) {
        const memory = { address, space: symbol.space, align: getVariableAlignment(symbol) };
        scope.variables.set(symbol, createMemoryStorage(memory));
      } else writeStorage(scope.builder, allocateVariable(scope, symbol), symbol.type, lanes);
    }
    if (isCondition) return lowerExpression(scope, expression);
    const reference = lowerReference(scope, expression);
    type = reference.type;
    return [reference.address];
  });
  return { procedure: { name: "expression", parameters, body }, laneIndices, type };
}

/** Uses the last definition before `statement`, unless a variable has taken the name after an `#undef`. */
function createMacroLookup(
  { statement, macros }: ExpressionContext,
  names: NameScope,
): PreprocessOptions["predefined"] {
  const findPredefined = createPredefinedMacroLookup(statement.program.library.target, statement.language);
  const { file, start } = getOutermostSpan(statement.span);
  return (name) => {
    const macro = macros.findLast((each) => each.name === name && (each.span.file !== file || each.span.start < start));
    if (!macro) return findPredefined(name);
    const body = formatTokens(macro.body);
    if (!macro.parameters) return names.lookUp(name)?.kind === "variable" ? undefined : body;
    const last = macro.parameters.at(-1);
    const rest = last === "__VA_ARGS__" ? "..." : `${last}...`;
    return { parameters: macro.variadic ? macro.parameters.with(-1, rest) : macro.parameters, body };
  };
}

function parseTokens(
  tokens: readonly Token[],
  { language }: DebugStatement,
  names: NameScope,
  diagnostics: Diagnostics,
): ast.Expression | undefined {
  const scopes = new Scopes((word) => findBuiltinType(word, language.version) !== undefined);
  for (const { text } of tokens) {
    const binding = names.lookUp(text);
    if (binding?.kind === "typedef")
      scopes.declare(text, binding.qualified.type.kind === "vector" ? "vector-type" : "type");
    else if (binding) scopes.declare(text, "value");
  }
  const cursor = new Cursor(tokens, scopes, diagnostics);
  try {
    const syntax = parseExpression(cursor);
    return cursor.isAtEnd() ? syntax : cursor.fail(`unexpected '${cursor.token.text}' after the expression`);
  } catch (error) {
    cursor.recover(error, 0);
    return undefined;
  }
}

/**
 * An lvalue in memory is not copied, so that the debugger can page through it and watch it. An array does not decay.
 */
function lowerReference(scope: Scope, expression: Expression): { address: Value; type: CType } {
  const isArray =
    expression.kind === "address" &&
    expression.lvalue.type.kind === "array" &&
    expression.lvalue.type.element === expression.type.pointee;
  if (expression.kind === "load" || isArray) {
    const storage = lowerLvalue(scope, expression.lvalue);
    if (storage.kind === "memory" && !storage.lanes)
      return { address: storage.memory.address, type: expression.lvalue.type };
  }
  const result = allocatePrivateObject(scope.builder, "result", expression.type);
  lowerIntoStorage(scope, createMemoryStorage(result), expression);
  return { address: result.address, type: expression.type };
}
