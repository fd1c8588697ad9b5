/** The storage of variables and other lvalues, and loads and stores of it. */

import { at } from "../arrays.ts";
import { computeAddressAlignment } from "../checker/alignment.ts";
import type { Expression, Initializer, InitializerEntry, Lvalue, VariableSymbol } from "../checker/typed-tree.ts";
import { type CType, getCTypeSize } from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value, Variable } from "../ir/nodes.ts";
import { createUndefined, getInt32Constant, i32 } from "../ir/values.ts";
import { clearAggregate, copyAggregate } from "./aggregates.ts";
import { lowerAggregate, lowerExpression, lowerScalar } from "./expressions.ts";
import {
  emitElementReference,
  emitFieldReference,
  getObjectMemory,
  loadLane,
  type MemoryReference,
  storeLane,
} from "./memory.ts";
import { createLaneConstant, emitDynamicExtract, getLaneType, isAggregate, mapLanes } from "./scalars.ts";
import type { Scope } from "./scope.ts";

/** A lane that is `undefined` is the padding of a 3-vector. */
export type Storage =
  | { readonly kind: "variables"; readonly lanes: readonly (Variable | undefined)[] }
  | { readonly kind: "memory"; readonly memory: MemoryReference; readonly lanes?: readonly (number | undefined)[] }
  /** One lane of a vector, at a run-time index. */
  | { readonly kind: "chosenLane"; readonly vector: Storage; readonly type: CType; readonly index: Value };

export const createMemoryStorage = (memory: MemoryReference): Storage => ({ kind: "memory", memory });

export function createVariableStorage(name: string, type: CType): Storage {
  const getLaneName = (lane: number): string => (type.kind === "vector" ? `${name}.s${lane.toString(16)}` : name);
  return {
    kind: "variables",
    lanes: mapLanes(type, (lane) => ({ name: getLaneName(lane), type: getLaneType(type, lane) })),
  };
}

export function getStorageMemory(storage: Storage): MemoryReference {
  if (storage.kind !== "memory" || storage.lanes) throw new Error("Internal error: an lvalue has no address");
  return storage.memory;
}

export function readStorage(builder: Builder, storage: Storage, type: CType): Value[] {
  const padding = createUndefined(getLaneType(type));
  switch (storage.kind) {
    case "variables":
      return storage.lanes.map((variable) => (variable ? builder.get(variable) : padding));
    case "memory":
      return getLaneIndices(storage.lanes, type).map((lane) =>
        lane === undefined ? padding : loadLane(builder, storage.memory, type, lane),
      );
    case "chosenLane":
      return [emitDynamicExtract(builder, readStorage(builder, storage.vector, storage.type), storage.index)];
  }
}

export function writeStorage(builder: Builder, storage: Storage, type: CType, values: readonly Value[]): void {
  if (storage.kind === "chosenLane") {
    const updated = readStorage(builder, storage.vector, storage.type).map((old, lane) =>
      builder.op("select", builder.op("eq", storage.index, i32(lane)), at(values, 0), old),
    );
    writeStorage(builder, storage.vector, storage.type, updated);
  } else if (storage.kind === "variables") {
    for (const [index, variable] of storage.lanes.entries()) if (variable) builder.set(variable, at(values, index));
  } else {
    for (const [index, lane] of getLaneIndices(storage.lanes, type).entries()) {
      if (lane !== undefined) storeLane(builder, storage.memory, type, lane, at(values, index));
    }
  }
}

function getLaneIndices(
  selected: readonly (number | undefined)[] | undefined,
  type: CType,
): readonly (number | undefined)[] {
  return selected ?? mapLanes(type, (lane) => lane);
}

function selectLanes(vector: Storage, type: CType, indices: readonly number[]): Storage {
  if (vector.kind === "variables") return { ...vector, lanes: indices.map((index) => vector.lanes[index]) };
  if (vector.kind === "chosenLane") throw new Error("Internal error: a scalar has no components");
  const lanes = getLaneIndices(vector.lanes, type);
  return { ...vector, lanes: indices.map((index) => lanes[index]) };
}

export function lowerLvalue(scope: Scope, lvalue: Lvalue): Storage {
  const storage = findStorage(scope, lvalue);
  if (storage.kind !== "memory") return storage;
  return {
    ...storage,
    memory: { ...storage.memory, volatile: lvalue.isVolatile, location: scope.locate(lvalue.span) },
  };
}

function findStorage(scope: Scope, lvalue: Lvalue): Storage {
  const { builder } = scope;
  switch (lvalue.kind) {
    case "variable":
      return getSymbolStorage(scope, lvalue.symbol);
    case "temporary":
      return declareVariable(scope, lvalue.symbol, lvalue.initializer);
    case "dereference":
      return createMemoryStorage({
        address: lowerScalar(scope, lvalue.pointer),
        space: lvalue.space,
        align: computeAddressAlignment(lvalue),
      });
    case "member":
      return createMemoryStorage(
        emitFieldReference(builder, getStorageMemory(findStorage(scope, lvalue.base)), lvalue.field.offset),
      );
    case "components":
      return selectLanes(findStorage(scope, lvalue.base), lvalue.base.type, lvalue.indices);
    case "element": {
      const base = findStorage(scope, lvalue.base);
      const index = lowerScalar(scope, lvalue.index);
      if (base.kind === "memory" && !base.lanes) {
        return createMemoryStorage(emitElementReference(builder, base.memory, index, getCTypeSize(lvalue.type)));
      }
      const constantIndex = getInt32Constant(index);
      if (constantIndex !== undefined) return selectLanes(base, lvalue.base.type, [constantIndex]);
      return { kind: "chosenLane", vector: base, type: lvalue.base.type, index };
    }
  }
}

export function loadLvalue(scope: Scope, lvalue: Lvalue): Value[] {
  const constantLanes = lvalue.kind === "variable" && !lvalue.isVolatile ? lvalue.symbol.knownValue : undefined;
  // Only the variable itself holds a NaN's sign and payload.
  if (constantLanes && !constantLanes.some(Number.isNaN))
    return constantLanes.map((value) => createLaneConstant(lvalue.type, value));
  const lanes = readStorage(scope.builder, lowerLvalue(scope, lvalue), lvalue.type);
  // `volatile` forces a product to be rounded, so a driver must not contract across the read.
  const needsFence = lvalue.isVolatile && !scope.program.library.target.ieeeFloats;
  return lanes.map((lane) => (needsFence && lane.type === "f32" ? scope.builder.op("fence", lane) : lane));
}

function getSymbolStorage(scope: Scope, symbol: VariableSymbol): Storage {
  if (symbol.storage === "static") scope.statics.add(symbol);
  let storage = scope.variables.get(symbol);
  if (!storage) {
    const needsMemory = symbol.space !== "private" || symbol.addressTaken || isAggregate(symbol.type);
    storage =
      needsMemory || symbol.storage === "static"
        ? createMemoryStorage(getObjectMemory(scope.program.getObject(symbol)))
        : createVariableStorage(symbol.name, symbol.type);
    scope.variables.set(symbol, storage);
  }
  return storage;
}

/** Starts the lifetime of a private variable, without initializing it. */
export function allocateVariable(scope: Scope, symbol: VariableSymbol): Storage {
  const storage = getSymbolStorage(scope, symbol);
  if (storage.kind === "memory") scope.builder.append({ kind: "declare", object: scope.program.getObject(symbol) });
  return storage;
}

export function declareVariable(scope: Scope, symbol: VariableSymbol, initializer: Initializer | undefined): Storage {
  const { builder } = scope;
  const storage = allocateVariable(scope, symbol);
  if (initializer?.kind === "value") {
    lowerIntoStorage(scope, storage, initializer.value);
  } else if (initializer) {
    const memory = getStorageMemory(storage);
    if (!coversAllBytes(initializer.entries, symbol.type)) clearAggregate(builder, memory, symbol.type);
    for (const { offset, value } of initializer.entries) {
      lowerIntoStorage(scope, createMemoryStorage(emitFieldReference(builder, memory, offset)), value);
    }
  } else if (storage.kind === "variables") {
    const origin = { name: symbol.name, location: scope.locate(symbol.span) };
    const uninitialized = mapLanes(symbol.type, () => ({ ...createUndefined(getLaneType(symbol.type)), origin }));
    writeStorage(builder, storage, symbol.type, uninitialized);
  }
  return storage;
}

function coversAllBytes(entries: readonly InitializerEntry[], type: CType): boolean {
  let end = 0;
  for (const { offset, value } of entries) {
    if (offset === end) end += getCTypeSize(value.type);
  }
  return end >= getCTypeSize(type);
}

/** Evaluates `value`, of any type, into `storage`. */
export function lowerIntoStorage(scope: Scope, storage: Storage, value: Expression): void {
  const { builder } = scope;
  if (isAggregate(value.type))
    copyAggregate(builder, getStorageMemory(storage), lowerAggregate(scope, value), value.type);
  else writeStorage(builder, storage, value.type, lowerExpression(scope, value));
}
