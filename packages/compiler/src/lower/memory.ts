import {
  type CType,
  getCTypeSize,
  getNaturalAlignment,
  getPointeeAlignment,
  type PointerType,
  scalars,
} from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Access, Location, MemoryObject, Value } from "../ir/nodes.ts";
import { createAddress, getInt32Constant, i32 } from "../ir/values.ts";
import { convertScalar, getLaneScalar, getLaneType, mapLanes, wrapToType } from "./scalars.ts";

/** A position in memory: an `Access` without a size. */
export type MemoryReference = Omit<Access, "bytes">;

export function getObjectMemory(object: MemoryObject): MemoryReference {
  return { address: createAddress(object), space: object.space, align: object.align };
}

export function createPrivateMemory(address: Value, type: CType): MemoryReference {
  return { address, space: "private", align: getNaturalAlignment(type) };
}

export function getPointeeMemory(address: Value, type: PointerType, location: Location | undefined): MemoryReference {
  return { address, space: type.space, align: getPointeeAlignment(type), volatile: type.isVolatile, location };
}

export function emitScaledIndex(builder: Builder, index: Value, stride: number): Value {
  const constantIndex = getInt32Constant(index);
  if (constantIndex !== undefined) return i32(Math.imul(constantIndex, stride));
  return stride === 1 ? index : builder.op("mul", index, i32(stride));
}

/** `memory` advanced by `index * stride` bytes. */
export function emitElementReference(
  builder: Builder,
  memory: MemoryReference,
  index: Value,
  stride: number,
): MemoryReference {
  const bytes = emitScaledIndex(builder, index, stride);
  const step = getInt32Constant(bytes) ?? stride;
  if (step === 0) return memory;
  const address = builder.op(memory.object ? "add" : "offset", memory.address, bytes);
  return { ...memory, address, align: Math.min(memory.align, (step & -step) >>> 0) };
}

export function emitFieldReference(builder: Builder, memory: MemoryReference, offset: number): MemoryReference {
  return emitElementReference(builder, memory, i32(offset), 1);
}

function emitLaneAccess(builder: Builder, memory: MemoryReference, bytes: Access["bytes"], lane: number): Access {
  const offset = lane * bytes;
  const access = { ...emitFieldReference(builder, memory, offset), bytes };
  return access.align < memory.align ? { ...access, vector: { offset, align: memory.align } } : access;
}

export function loadLane(builder: Builder, memory: MemoryReference, type: CType, lane: number): Value {
  const scalar = getLaneScalar(type);
  const access = emitLaneAccess(builder, memory, scalar.size, lane);
  if (scalar === scalars.bool) return builder.op("ne", builder.load("i32", access), i32(0));
  const value = builder.load(getLaneType(type), access);
  return scalar.isSigned ? wrapToType(builder, value, scalar) : value;
}

export function storeLane(builder: Builder, memory: MemoryReference, type: CType, lane: number, value: Value): void {
  const scalar = getLaneScalar(type);
  const stored = scalar === scalars.bool ? convertScalar(builder, value, scalar, scalars.uchar) : value;
  builder.store(emitLaneAccess(builder, memory, scalar.size, lane), stored);
}

export function loadLanes(builder: Builder, memory: MemoryReference, type: CType): Value[] {
  return mapLanes(type, (lane) => loadLane(builder, memory, type, lane));
}

export function storeLanes(builder: Builder, memory: MemoryReference, type: CType, lanes: readonly Value[]): void {
  for (const [lane, value] of lanes.entries()) storeLane(builder, memory, type, lane, value);
}

/** Declares a private object whose lifetime starts here. */
export function allocatePrivateObject(
  builder: Builder,
  name: string,
  type: CType,
  location?: Location,
): MemoryReference {
  const object: MemoryObject = {
    name,
    space: "private",
    size: getCTypeSize(type),
    align: getNaturalAlignment(type),
    location,
  };
  builder.append({ kind: "declare", object });
  return { ...getObjectMemory(object), location };
}
