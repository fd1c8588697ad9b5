/**
 * The calling convention. A procedure has one parameter or result per lane. An aggregate argument is a pointer to a
 * private copy, which the callee may modify. An aggregate result is stored through a pointer, passed first.
 */
import type { CallExpression, FunctionDefinition, VariableSymbol } from "../checker/typed-tree.ts";
import type { CType } from "../checker/types.ts";
import { Builder } from "../ir/builder.ts";
import type { Binding, Procedure, Value } from "../ir/nodes.ts";
import { createBinding } from "../ir/values.ts";
import type { Span } from "../source/source-file.ts";
import { lowerIntrinsic } from "./builtins/intrinsics.ts";
import { lowerExpression } from "./expressions.ts";
import { wrapInBlock } from "./flow/flow.ts";
import { eliminateGotos } from "./flow/gotos.ts";
import { emitStructuredFlows } from "./flow/structure.ts";
import { imageLanes } from "./images.ts";
import {
  allocateVariable,
  createMemoryStorage,
  createVariableStorage,
  lowerIntoStorage,
  readStorage,
  type Storage,
  writeStorage,
} from "./lvalues.ts";
import { allocatePrivateObject, createPrivateMemory, type MemoryReference } from "./memory.ts";
import type { Program } from "./program.ts";
import { getLaneType, isAggregate, mapLanes } from "./scalars.ts";
import type { Scope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";

export interface LoweredFunction {
  readonly procedure: Procedure;
  /** The static variables that the function or its callees reference. */
  readonly statics: ReadonlySet<VariableSymbol>;
}

export function createFunctionScope(program: Program, definition: FunctionDefinition, result: Storage): Scope {
  return {
    program,
    definition,
    builder: new Builder(),
    contractsFloats: definition.contractsFloats && !program.isLibrary,
    locate: (span) => program.locate(span),
    variables: new Map(),
    statics: new Set(),
    labels: new Map(),
    escapes: [],
    result,
    returnLabel: { name: "returned" },
  };
}

export function lowerFunction(program: Program, definition: FunctionDefinition): LoweredFunction {
  const { name, returnType } = definition.symbol;
  const parameters: Binding[] = [];
  const specializedOn: number[] = [];
  const addParameter = (type: Binding["type"]): Binding => {
    const parameter = createBinding(type);
    parameters.push(parameter);
    return parameter;
  };
  const addAggregateParameter = (type: CType): Storage =>
    createMemoryStorage(createPrivateMemory(addParameter("ptr"), type));
  const result = isAggregate(returnType)
    ? addAggregateParameter(returnType)
    : createVariableStorage("result", returnType);
  const scope = createFunctionScope(program, definition, result);
  const { builder } = scope;

  const body = builder.buildRegion(() => {
    for (const symbol of definition.parameters) {
      const { type } = symbol;
      if (isAggregate(type)) {
        scope.variables.set(symbol, addAggregateParameter(type));
      } else {
        const specializationLane = findSpecializationLane(program, symbol);
        if (specializationLane !== undefined) specializedOn.push(parameters.length + specializationLane);
        const lanes = mapLanes(type, (lane) => addParameter(getLaneType(type, lane)));
        writeStorage(builder, allocateVariable(scope, symbol), type, lanes);
      }
    }
    const flows = lowerStatements(scope, definition.body.statements);
    emitStructuredFlows(builder, wrapInBlock(scope.returnLabel, scope.labels.size > 0 ? eliminateGotos(flows) : flows));
    if (program.debugInfo) emitStructuredFlows(builder, program.debugInfo.markFunctionEnd(scope));
    return isAggregate(returnType) ? [] : readStorage(builder, scope.result, returnType);
  });
  const { softwareFloats } = program.library.target;
  const procedure = { name, parameters, body, specializedOn, isLibrary: program.isLibrary, softwareFloats };
  return { procedure: program.debugInfo?.describeFunction(scope, procedure) ?? procedure, statics: scope.statics };
}

/** The lane of a parameter on which the function is specialized, because its value selects among large code paths. */
function findSpecializationLane({ isLibrary }: Program, { type, isConst }: VariableSymbol): number | undefined {
  if (type.kind === "image") return imageLanes.format;
  return type.kind === "sampler" || (isLibrary && isConst && type.kind === "scalar") ? 0 : undefined;
}

/** `result` is the destination of an aggregate result. */
export function lowerCall(scope: Scope, call: CallExpression, result?: MemoryReference): readonly Value[] {
  const operands = call.arguments.flatMap((argument) => {
    if (!isAggregate(argument.type)) return lowerExpression(scope, argument);
    const copy = allocatePrivateObject(scope.builder, "argument", argument.type, scope.locate(argument.span));
    lowerIntoStorage(scope, createMemoryStorage(copy), argument);
    return [copy.address];
  });
  const callee = scope.program.getLoweredFunction(call.callee);
  if (callee) return emitCall(scope, callee, result ? [result.address, ...operands] : operands, call.span);
  // Only the library may call a function without a body, which is an intrinsic.
  return [lowerIntrinsic(scope.builder, call.callee, operands)];
}

export function emitCall(
  scope: Scope,
  callee: LoweredFunction,
  operands: readonly Value[],
  span: Span,
): readonly Value[] {
  for (const symbol of callee.statics) scope.statics.add(symbol);
  return scope.builder.call(callee.procedure, operands, scope.locate(span));
}
