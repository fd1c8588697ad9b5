import { at } from "@ndrange/compiler";
import type { Atomic, AtomicOpcode } from "@ndrange/compiler/ir";
import { createArray } from "../arrays.ts";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Address, Value } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import { i32Type } from "../vector-ir/types.ts";
import type { Gang, Mask } from "./gang.ts";

/** For each opcode that can be aggregated, the reduction and its identity. */
const reductions: Partial<Record<AtomicOpcode, readonly [opcode: VectorOpcode, identity: number]>> = {
  add: ["add", 0],
  sub: ["add", 0],
  and: ["and", -1],
  or: ["or", 0],
  xor: ["xor", 0],
  smin: ["smin", 2 ** 31 - 1],
  smax: ["smax", -(2 ** 31)],
  umin: ["umin", -1],
  umax: ["umax", 0],
};

/** Equivalent to running `atomic` once for each active lane, in lane order. */
export function vectorizeAtomic(gang: Gang, atomic: Atomic, mask: Mask): void {
  const { builder, lanes } = gang;
  const { type, opcode, access, operands } = atomic;
  const isUsed = gang.getUsers(atomic).length > 0;
  const address = gang.getAddress(access);
  if (access.isScalar) {
    const inputs = operands.map((operand) => gang.getLane(operand, 0));
    gang.define(atomic, buildScalarAtomic(gang, atomic, address, inputs, isUsed));
    return;
  }
  const isOneWord = lanes > 1 && type === "i32" && gang.isUniform(access.address);
  if (isOneWord && (isUsed ? opcode === "add" || opcode === "sub" : opcode in reductions)) {
    aggregateAtomic(gang, atomic, address, mask, isUsed);
    return;
  }
  const activeBits = mask && builder.convert("maskToBits", i32Type, mask);
  let results: Value = builder.getConstant(gang.getVectorType(type), 0);
  for (let lane = 0; lane < lanes; lane++) {
    const before: Value = results;
    const emitLane = (): Value[] => {
      const inputs = operands.map((operand) => gang.getLane(operand, lane));
      const old = buildScalarAtomic(gang, atomic, gang.getLaneAddress(address, lane), inputs, isUsed);
      return [lanes === 1 ? old : builder.build("insertLane", before.type, [before, old], [lane])];
    };
    const isActive = activeBits && builder.compare("ne", builder.apply("and", activeBits, 1 << lane), 0);
    results = at(isActive ? builder.buildIf(isActive, emitLane, () => [before]) : emitLane(), 0);
  }
  gang.define(atomic, results);
}

/** When all lanes update one word, their operands are reduced first, so that the gang issues one atomic. */
function aggregateAtomic(gang: Gang, atomic: Atomic, address: Address, mask: Mask, isUsed: boolean): void {
  const { builder } = gang;
  const [reduction = "add", identity = 0] = reductions[atomic.opcode] ?? [];
  const operands = gang.getVector(at(atomic.operands, 0));
  const active = mask ? builder.select(mask, operands, builder.getConstant(operands.type, identity)) : operands;
  if (!isUsed) {
    buildScalarAtomic(gang, atomic, address, [reduceLanes(builder, reduction, active)], false);
    return;
  }
  const sums = buildPrefixSums(builder, active);
  const old = buildScalarAtomic(gang, atomic, address, [builder.extractLane(sums, gang.lanes - 1)], true);
  const precedingSums = builder.apply("sub", sums, active);
  gang.define(atomic, builder.apply(atomic.opcode as "add" | "sub", builder.splat(old, gang.lanes), precedingSums));
}

function reduceLanes(builder: VectorBuilder, opcode: VectorOpcode, vector: Value): Value {
  let partial = vector;
  for (let lanes = vector.type.lanes / 2; lanes >= 4; lanes /= 2)
    partial = builder.apply(opcode, builder.slice(partial, 0, lanes), builder.slice(partial, lanes, lanes));
  for (const indices of [
    [2, 3, 0, 1],
    [1, 0, 3, 2],
  ])
    partial = builder.apply(opcode, partial, builder.shuffle(partial, partial, indices));
  return builder.extractLane(partial, 0);
}

/** An inclusive scan in logarithmically many steps. */
function buildPrefixSums(builder: VectorBuilder, vector: Value): Value {
  const { lanes } = vector.type;
  const zero = builder.getConstant(vector.type, 0);
  let sums = vector;
  for (let distance = 1; distance < lanes; distance *= 2) {
    const indices = createArray(lanes, (lane) => lanes + lane - distance);
    sums = builder.apply("add", sums, builder.shuffle(zero, sums, indices));
  }
  return sums;
}

/** Returns the old value. */
function buildScalarAtomic(
  gang: Gang,
  atomic: Atomic,
  address: Address,
  operands: readonly Value[],
  isUsed: boolean,
): Value {
  const { builder, target } = gang;
  const { opcode, access } = atomic;
  const { bytes } = access;
  const type = gang.getVectorType(atomic.type, 1);
  if (access.space !== "global") {
    // One thread runs a whole group, so its local memory needs no atomic instructions.
    const old = builder.append({ kind: "load", type, address, bytes });
    if (opcode !== "load")
      builder.append({ kind: "store", value: computeUpdate(builder, opcode, old, operands), address, bytes });
    return old;
  }
  if (!target.trapsOnMisalignedAtomics) {
    const lowBits = builder.apply("and", builder.apply("add", address.base, address.displacement % bytes), bytes - 1);
    builder.append({ kind: "trap", condition: builder.compare("ne", lowBits, 0), failure: 0 });
  }
  const emit = (name: AtomicOpcode, ...inputs: Value[]): Value =>
    builder.append({ kind: "atomic", type, opcode: name, address, operands: inputs });
  if (opcode === "compareExchange") {
    // When lanes contend for one word, all but one fail. A load detects that without exclusive access to the cache line.
    const current = emit("load");
    const matches = builder.compare("eq", current, at(operands, 0));
    return at(
      builder.buildIf(
        matches,
        () => [emit(opcode, ...operands)],
        () => [current],
      ),
      0,
    );
  }
  if (opcode === "load" || target.supportsAtomic(opcode, isUsed)) return emit(opcode, ...operands);
  const [old] = builder.buildLoop({
    initial: [],
    emitHead() {
      const current = emit("load");
      const desired = computeUpdate(builder, opcode, current, operands);
      const emitSwap = (): Value[] => [emit("compareExchange", current, desired)];
      const found = at(
        builder.buildIf(builder.compare("ne", desired, current), emitSwap, () => [current]),
        0,
      );
      return { condition: builder.compare("ne", found, current), yields: [current], emitTail: () => [] };
    },
  });
  return old as Value;
}

function computeUpdate(
  builder: VectorBuilder,
  opcode: Exclude<AtomicOpcode, "load">,
  old: Value,
  operands: readonly Value[],
): Value {
  const operand = at(operands, 0);
  if (opcode === "exchange") return operand;
  if (opcode === "compareExchange") return builder.select(builder.compare("eq", old, operand), at(operands, 1), old);
  return builder.apply(opcode, old, operand);
}
