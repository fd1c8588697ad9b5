import { at } from "../arrays.ts";
import type { ConvertExpression, Expression, UnaryExpression, UpdateExpression } from "../checker/typed-tree.ts";
import { getElementScalar } from "../checker/types.ts";
import type { Value } from "../ir/nodes.ts";
import { createConstant, createUndefined, i32 } from "../ir/values.ts";
import { copyAggregate } from "./aggregates.ts";
import { lowerChain } from "./binary-operators.ts";
import { lowerClangBuiltin } from "./builtins/clang.ts";
import { lowerBuiltin } from "./builtins/index.ts";
import { lowerCall } from "./calls.ts";
import { lowerConditional, lowerConditionalInto, selectByTopBit } from "./conditionals.ts";
import {
  createMemoryStorage,
  getStorageMemory,
  loadLvalue,
  lowerLvalue,
  readStorage,
  writeStorage,
} from "./lvalues.ts";
import { allocatePrivateObject, emitScaledIndex, type MemoryReference } from "./memory.ts";
import { reinterpretLanes } from "./reinterpret.ts";
import {
  convertScalar,
  createLaneConstant,
  emitComparison,
  emitFloatNegation,
  emitZeroLane,
  getLaneScalar,
  getLaneType,
  isAggregate,
  mapLanes,
  wrapToType,
} from "./scalars.ts";
import type { Scope } from "./scope.ts";
import { lowerEmbeddedStatements } from "./statements.ts";

/** Returns the lanes of a non-aggregate `expression`; none for `void`. */
export function lowerExpression(scope: Scope, expression: Expression): readonly Value[] {
  const { builder } = scope;
  switch (expression.kind) {
    case "constant":
      return [createLaneConstant(expression.type, expression.value)];
    case "null":
      return [emitZeroLane(builder, expression.type)];
    case "load":
      return loadLvalue(scope, expression.lvalue);
    case "address":
      return [getStorageMemory(lowerLvalue(scope, expression.lvalue)).address];
    case "convert":
      return lowerConversion(scope, expression);
    case "unary":
      return lowerUnary(scope, expression);
    case "not":
      return [builder.op("not", lowerScalar(scope, expression.operand))];
    case "binary":
    case "compare":
    case "logical":
    case "comma":
      return lowerChain(scope, expression);
    case "pointerOffset": {
      const pointer = lowerScalar(scope, expression.pointer);
      const stride = expression.operator === "+" ? expression.stride : -expression.stride;
      return [builder.op("offset", pointer, emitScaledIndex(builder, lowerScalar(scope, expression.index), stride))];
    }
    case "pointerDifference": {
      const addresses = [expression.left, expression.right].map((end) =>
        builder.op("ptrtoint", lowerScalar(scope, end)),
      );
      return [builder.op("sdiv", builder.op("sub", ...addresses), i32(expression.stride))];
    }
    case "assign": {
      const lanes = lowerExpression(scope, expression.value);
      writeStorage(builder, lowerLvalue(scope, expression.lvalue), expression.lvalue.type, lanes);
      return lanes;
    }
    case "update":
      return lowerUpdate(scope, expression);
    case "conditional":
      return lowerConditional(scope, expression);
    case "select": {
      const mask = lowerExpression(scope, expression.condition);
      const ifSet = lowerExpression(scope, expression.consequent);
      const ifClear = lowerExpression(scope, expression.alternate);
      return selectByTopBit(builder, mask, expression.condition.type, ifSet, ifClear);
    }
    case "vector":
      return expression.parts.flatMap((part) => lowerExpression(scope, part));
    case "swizzle": {
      const lanes = lowerExpression(scope, expression.operand);
      return expression.indices.map((index) => lanes[index] ?? createUndefined(getLaneType(expression.type)));
    }
    case "call":
      return lowerCall(scope, expression);
    case "builtin":
      return (expression.name.startsWith("__builtin_") ? lowerClangBuiltin : lowerBuiltin)(scope, expression);
    case "statements":
      lowerEmbeddedStatements(scope, expression);
      return expression.result ? lowerExpression(scope, expression.result) : [];
    default:
      if (expression.kind === "current" && scope.current) return scope.current;
      throw new Error(`Internal error: cannot lower the expression '${expression.kind}'`);
  }
}

export function lowerScalar(scope: Scope, expression: Expression): Value {
  return at(lowerExpression(scope, expression), 0);
}

/** Returns the memory that holds the value of a struct or union. It is valid only until the next store. */
export function lowerAggregate(scope: Scope, expression: Expression): MemoryReference {
  const { builder } = scope;
  switch (expression.kind) {
    case "load":
      return getStorageMemory(lowerLvalue(scope, expression.lvalue));
    case "assign": {
      const lvalue = getStorageMemory(lowerLvalue(scope, expression.lvalue));
      copyAggregate(builder, lvalue, lowerAggregate(scope, expression.value), expression.type);
      return lvalue;
    }
    case "comma":
      lowerForEffects(scope, expression.left);
      return lowerAggregate(scope, expression.right);
    case "call": {
      const result = allocatePrivateObject(
        builder,
        expression.callee.name,
        expression.type,
        scope.locate(expression.span),
      );
      lowerCall(scope, expression, result);
      return result;
    }
    case "conditional": {
      const result = allocatePrivateObject(builder, "chosen", expression.type, scope.locate(expression.span));
      lowerConditionalInto(scope, createMemoryStorage(result), expression);
      return result;
    }
    default:
      if (expression.kind !== "statements" || !expression.result) {
        throw new Error(`Internal error: cannot lower the aggregate '${expression.kind}'`);
      }
      lowerEmbeddedStatements(scope, expression);
      return lowerAggregate(scope, expression.result);
  }
}

/** Evaluates `expression` and discards its value. */
export function lowerForEffects(scope: Scope, expression: Expression): void {
  if (isAggregate(expression.type)) lowerAggregate(scope, expression);
  else lowerExpression(scope, expression);
}

function lowerConversion(scope: Scope, { conversion, operand, type }: ConvertExpression): readonly Value[] {
  const { builder } = scope;
  if (conversion === "toVoid") {
    lowerForEffects(scope, operand);
    return [];
  }
  const lanes = lowerExpression(scope, operand);
  switch (conversion) {
    case "arithmetic":
      return lanes.map((lane) => convertScalar(builder, lane, getLaneScalar(operand.type), getLaneScalar(type)));
    case "toBool":
      return [emitComparison(builder, "!=", operand.type, at(lanes, 0), emitZeroLane(builder, operand.type))];
    case "splat":
      return mapLanes(type, () => at(lanes, 0));
    case "pointer":
      return lanes;
    case "pointerToInteger":
      return [builder.op("ptrtoint", ...lanes)];
    case "integerToPointer":
      return [builder.op("inttoptr", ...lanes)];
    case "reinterpret":
      return reinterpretLanes(builder, lanes, operand.type, type);
  }
}

function lowerUnary(scope: Scope, { operator, operand, type }: UnaryExpression): Value[] {
  const { builder } = scope;
  const element = getElementScalar(type);
  return lowerExpression(scope, operand).map((lane) => {
    if (element.isFloat) return emitFloatNegation(builder, lane, type);
    const result = operator === "~" ? builder.op("not", lane) : builder.op("sub", createConstant(lane.type, 0), lane);
    return wrapToType(builder, result, element);
  });
}

function lowerUpdate(scope: Scope, { lvalue, value, yieldsOld }: UpdateExpression): readonly Value[] {
  const storage = lowerLvalue(scope, lvalue);
  const current = readStorage(scope.builder, storage, lvalue.type);
  const updated = lowerExpression({ ...scope, current }, value);
  writeStorage(scope.builder, storage, lvalue.type, updated);
  return yieldsOld ? current : updated;
}
