/**
 * A built-in has a custom lowering if it only rearranges lanes, or inspects its operands or the launch. All others call
 * the library.
 */

import { at } from "../../arrays.ts";
import { getAtomicOperandCount } from "../../checker/builtins/memory-model.ts";
import type { BuiltinExpression, Expression } from "../../checker/typed-tree.ts";
import { scalars } from "../../checker/types.ts";
import type { Value } from "../../ir/nodes.ts";
import { getInt32Constant, i32 } from "../../ir/values.ts";
import { isDefinedInLibrary } from "../../library/library.ts";
import { lowerExpression } from "../expressions.ts";
import { emitLaneMask, getLaneScalar, mapLanes } from "../scalars.ts";
import type { Scope } from "../scope.ts";
import { type Argument, type BuiltinCall, callLibrary, tryCallLibrary } from "./call.ts";
import { lowerConvert } from "./conversions.ts";
import { lowerBlockAccess, lowerImageQuery, lowerImageRead, lowerImageWrite } from "./images.ts";
import { lowerAnyOrAll, lowerSelect, lowerShuffle } from "./lanes.ts";
import { lowerC11Atomic, lowerFence, lowerGetFence, lowerSpaceCast } from "./memory-model.ts";
import { lowerPrintf } from "./printf.ts";
import { lowerVectorLoadOrStore } from "./vector-load-store.ts";
import { isWorkItemFunction, lowerWorkItemCall } from "./work-item.ts";

type Lowering = (call: BuiltinCall, expressions: readonly Expression[]) => readonly Value[];

function findCustomLowering(name: string): Lowering | undefined {
  switch (name) {
    case "barrier":
    case "work_group_barrier":
    case "sub_group_barrier":
      return lowerBarrier;
    case "mem_fence":
    case "read_mem_fence":
    case "write_mem_fence":
    case "atomic_work_item_fence":
      return lowerFence;
    case "to_global":
    case "to_local":
    case "to_private":
      return lowerSpaceCast;
    case "get_fence":
      return lowerGetFence;
    case "printf":
      return lowerPrintf;
    case "select":
      return lowerSelect;
    case "any":
    case "all":
      return lowerAnyOrAll;
    case "shuffle":
    case "shuffle2":
      return lowerShuffle;
    default:
      if (isWorkItemFunction(name)) return lowerWorkItemCall;
      if (getAtomicOperandCount(name) !== undefined) return lowerC11Atomic;
      if (name.startsWith("convert_")) return lowerConvert;
      if (name.startsWith("read_image")) return lowerImageRead;
      if (name.startsWith("write_image")) return lowerImageWrite;
      if (name.startsWith("intel_sub_group_block_")) return lowerBlockAccess;
      if (name.startsWith("get_image_")) return lowerImageQuery;
      return /^v(load|store)/.test(name) ? lowerVectorLoadOrStore : undefined;
  }
}

export function isImplemented(name: string): boolean {
  return isDefinedInLibrary(name) || findCustomLowering(name) !== undefined;
}

export function lowerBuiltin(scope: Scope, expression: BuiltinExpression): readonly Value[] {
  const { name, type, span } = expression;
  const args = expression.arguments.map((argument) => ({
    type: argument.type,
    lanes: lowerExpression(scope, argument),
  }));
  const call = { scope, name, arguments: args, type, span };
  const customLowering = findCustomLowering(name);
  if (customLowering) return customLowering(call, expression.arguments);
  return type.kind === "vector" ? (tryCallLibrary(call) ?? scalarizeCall(call)) : callLibrary(call);
}

function scalarizeCall(call: BuiltinCall): Value[] {
  const { builder } = call.scope;
  const isRelational = /^(is|signbit$)/.test(call.name);
  return mapLanes(call.type, (lane) => {
    const args = call.arguments.map((argument) => extractArgumentLane(call, argument, lane));
    const result = at(
      callLibrary({ ...call, arguments: args, type: isRelational ? scalars.int : getLaneScalar(call.type) }),
      0,
    );
    return isRelational ? emitLaneMask(builder, builder.op("ne", result, i32(0)), call.type) : result;
  });
}

function extractArgumentLane({ scope }: BuiltinCall, argument: Argument, lane: number): Argument {
  const { type, lanes } = argument;
  if (type.kind === "vector") return { type: type.element, lanes: [at(lanes, lane)] };
  if (type.kind !== "pointer" || type.pointee.kind !== "vector") return argument;
  const pointee = type.pointee.element;
  return { type: { ...type, pointee }, lanes: [scope.builder.op("offset", at(lanes, 0), i32(lane * pointee.size))] };
}

const localFence = 1;

/** Non-constant flags fence both address spaces. Images count as global memory. */
function lowerBarrier({ scope, name, arguments: args, span }: BuiltinCall): [] {
  const flags = getInt32Constant(at(at(args, 0).lanes, 0)) ?? -1;
  const fences = { local: (flags & localFence) !== 0, global: (flags & ~localFence) !== 0 };
  const barrier = { fences, location: scope.locate(span) };
  if (name !== "sub_group_barrier") scope.builder.append({ kind: "barrier", ...barrier });
  else scope.builder.append({ kind: "subGroup", type: "i32", opcode: "barrier", operands: [], ...barrier });
  return [];
}
