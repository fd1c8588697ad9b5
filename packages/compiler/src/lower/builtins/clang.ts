/** Clang's built-ins that have no standard counterpart. */

import { at } from "../../arrays.ts";
import type { BuiltinExpression } from "../../checker/typed-tree.ts";
import { getIntegerTypeOfSize, type PointerType, type ScalarType, scalars } from "../../checker/types.ts";
import type { Value } from "../../ir/nodes.ts";
import { createConstant, getInt32Constant, i32 } from "../../ir/values.ts";
import { emitCountedLoop } from "../aggregates.ts";
import { lowerExpression } from "../expressions.ts";
import { emitElementReference, getPointeeMemory, loadLane, type MemoryReference, storeLane } from "../memory.ts";
import { convertScalar, getLaneScalar } from "../scalars.ts";
import type { Scope } from "../scope.ts";
import { type Argument, type BuiltinCall, callLibrary } from "./call.ts";

export function lowerClangBuiltin(scope: Scope, expression: BuiltinExpression): readonly Value[] {
  const args = expression.arguments.map((argument) => ({
    type: argument.type,
    lanes: lowerExpression(scope, argument),
  }));
  const call = { ...expression, scope, arguments: args };
  if (call.name === "__builtin_trap") return lowerTrap(call);
  return call.name.endsWith("_overflow") ? lowerOverflow(call) : lowerMemoryFunction(call);
}

function lowerTrap({ scope, span }: BuiltinCall): [] {
  const failure = { message: "__builtin_trap was called", location: scope.locate(span) };
  scope.builder.append({ kind: "check", value: i32(0), limit: i32(0), failure });
  return [];
}

function lowerOverflow(call: BuiltinCall): readonly Value[] {
  const { builder } = call.scope;
  const extendTo128Bits = ({ type, lanes }: Argument): Argument[] => {
    const scalar = getLaneScalar(type);
    const low = convertScalar(builder, at(lanes, 0), scalar, scalars.long);
    const high = scalar.isSigned ? builder.op("sshr", low, createConstant("i64", 63n)) : createConstant("i64", 0n);
    return [
      { type: scalars.ulong, lanes: [low] },
      { type: scalars.long, lanes: [high] },
    ];
  };
  const operands = [...call.arguments.slice(0, 2).flatMap(extendTo128Bits), at(call.arguments, 2)];
  return callLibrary({ ...call, name: call.name.replace("builtin_", ""), arguments: operands });
}

/** `memcpy`, `memmove` and `memset`, as a loop over the widest words that the alignments and the size allow. */
function lowerMemoryFunction({ scope, name, arguments: args, span }: BuiltinCall): Value[] {
  const { builder } = scope;
  const getScalar = (index: number): Value => at(at(args, index).lanes, 0);
  const getMemory = (index: number): MemoryReference => ({
    ...getPointeeMemory(getScalar(index), at(args, index).type as PointerType, scope.locate(span)),
    mayBePadding: true,
  });
  const destination = getMemory(0);
  const source = name === "__builtin_memset" ? undefined : getMemory(1);
  const size = getScalar(2);
  const common = 4 | destination.align | (source?.align ?? 0) | (getInt32Constant(size) ?? 1);
  const word = getIntegerTypeOfSize((common & -common) as ScalarType["size"], false);
  const count = builder.op("udiv", size, i32(word.size));
  const copiesBackward =
    name === "__builtin_memmove" &&
    builder.op("ult", builder.op("ptrtoint", getScalar(1)), builder.op("ptrtoint", getScalar(0)));
  emitCountedLoop(builder, count, (step) => {
    const index = copiesBackward
      ? builder.op("select", copiesBackward, builder.op("add", count, builder.op("not", step)), step)
      : step;
    const locate = (memory: MemoryReference): MemoryReference =>
      emitElementReference(builder, memory, index, word.size);
    const value = source
      ? loadLane(builder, locate(source), word, 0)
      : builder.op("mul", builder.op("and", getScalar(1), i32(0xff)), i32(0x0101_0101));
    storeLane(builder, locate(destination), word, 0, value);
  });
  return [destination.address];
}
