import type { AtomicOpcode } from "@ndrange/compiler/ir";
import type { Address, Atomic, Load, Store, Value } from "../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, isScalar } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, encodeMemoryOp } from "../code.ts";
import { type SelectionContext, vectorSize } from "./context.ts";
import { locateBytes } from "./shuffles.ts";

export const atomicNames: Partial<Record<AtomicOpcode, string>> = {
  load: "load",
  exchange: "rmw.xchg",
  compareExchange: "rmw.cmpxchg",
  add: "rmw.add",
  sub: "rmw.sub",
  and: "rmw.and",
  or: "rmw.or",
  xor: "rmw.xor",
};

export function encodeAccess(context: SelectionContext, name: string, address: Address, operand: Code = []): Code {
  return encodeMemoryOp(name, address.displacement, [context.read(address.base), operand]);
}

export function isFoldableLoad(context: SelectionContext, value: Value): value is Load {
  return value.kind === "load" && !value.volatile && context.canFold(value);
}

export function selectLoad(context: SelectionContext, { type, address, bytes }: Load): Code {
  if (isScalar(type))
    return encodeAccess(context, bytes < 4 ? `i32.load${8 * bytes}_u` : `${type.element}.load`, address);
  const size = address.stride === 0 ? bytes : getByteSize(type);
  if (size === vectorSize) return encodeAccess(context, "v128.load", address);
  return encodeAccess(context, `v128.load${8 * size}_${address.stride === 0 || size < 4 ? "splat" : "zero"}`, address);
}

export function selectStore(context: SelectionContext, { value, address, bytes }: Store): Code {
  const { type } = value;
  const storeLane = (vector: Value, start: number, size: number): Code => {
    const { source, offset } = locateBytes(vector);
    return [
      encodeAccess(context, `v128.store${8 * size}_lane`, address, context.read(source)),
      (offset + start) / size,
    ];
  };
  if (!isScalar(type)) {
    const size = getByteSize(type);
    return size < vectorSize
      ? storeLane(value, 0, size)
      : encodeAccess(context, "v128.store", address, context.read(value));
  }
  if (isOperation(value, "extractLane")) {
    const vector = value.operands[0] as Value;
    const elementSize = getElementSize(vector.type);
    if (bytes <= elementSize) return storeLane(vector, (value.indices?.[0] ?? 0) * elementSize, bytes);
  }
  const name = bytes < 4 ? `i32.store${8 * bytes}` : `${type.element}.store`;
  return encodeAccess(context, name, address, context.read(value));
}

export function selectAtomic(context: SelectionContext, { type, opcode, address, operands }: Atomic): Code {
  const inputs = [address.base, ...operands].map((operand) => context.read(operand));
  const name = `${type.element}.atomic.${atomicNames[opcode]}`;
  return encodeMemoryOp(name, address.displacement, inputs, getElementSize(type));
}
