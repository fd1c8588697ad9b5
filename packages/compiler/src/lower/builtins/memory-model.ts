/** Fences, C11 atomics and the functions of the generic address space. */

import { at } from "../../arrays.ts";
import { getAtomicOperandCount } from "../../checker/builtins/memory-model.ts";
import type { AddressSpace, Value } from "../../ir/nodes.ts";
import { spaceNumbers } from "../../ir/opcodes.ts";
import { getInt32Constant, i32 } from "../../ir/values.ts";
import { type BuiltinCall, callLibrary } from "./call.ts";

const relaxedOrder = 0;

export function lowerFence({ scope }: BuiltinCall): [] {
  scope.builder.append({ kind: "fence" });
  return [];
}

/** A device runs every atomic at its strongest order and widest scope. The checker has rejected any that needs more. */
export function lowerC11Atomic(call: BuiltinCall): readonly Value[] {
  const operands = call.arguments.slice(0, getAtomicOperandCount(call.name));
  const name = call.name.replace("_explicit", "");
  const order = call.arguments[operands.length]?.lanes[0];
  const isRelaxedFetch =
    name.startsWith("atomic_fetch_") && order !== undefined && getInt32Constant(order) === relaxedOrder;
  if (!isRelaxedFetch) return callLibrary({ ...call, name, arguments: operands });
  // A relaxed read-modify-write lowers to the OpenCL 1.1 function, so that the check device can distinguish it from an
  // ordered one.
  const values = operands.map(({ type, lanes }) => ({
    type: type.kind === "pointer" ? { ...type, pointee: call.type } : type,
    lanes,
  }));
  return callLibrary({ ...call, name: name.replace("fetch_", ""), arguments: values });
}

function emitSpaceTest({ scope: { builder }, arguments: args }: BuiltinCall, space: AddressSpace): Value {
  return builder.op("eq", builder.op("ptrspace", at(at(args, 0).lanes, 0)), i32(spaceNumbers[space]));
}

export function lowerSpaceCast(call: BuiltinCall): Value[] {
  const { builder } = call.scope;
  const isInSpace = emitSpaceTest(call, call.name.slice("to_".length) as AddressSpace);
  return [builder.op("select", isInSpace, at(at(call.arguments, 0).lanes, 0), builder.op("inttoptr", i32(0)))];
}

export function lowerGetFence(call: BuiltinCall): Value[] {
  const [localFence, globalFence] = [i32(1), i32(2)];
  return [call.scope.builder.op("select", emitSpaceTest(call, "local"), localFence, globalFence)];
}
