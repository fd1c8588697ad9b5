/** Loads, stores and atomics. */
import { at } from "@ndrange/compiler";
import type { Address, Atomic, Load, Store, Value } from "../../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, isFloat, isScalar } from "../../../vector-ir/types.ts";
import { defineRegister, useRegister, type VirtualRegister } from "../../machine/operands.ts";
import { type AddressArgument, createStep, type Step } from "../opcode.ts";
import { generalRegisters } from "../registers.ts";
import { getIntegerSuffix, getVectorLength, type Source, type X64Builder } from "./builder.ts";
import { getImmediate } from "./conditions.ts";
import { getExtractName } from "./cross-lane.ts";
import { selectGather, selectScatter } from "./gathers.ts";

const { rax, rsp } = generalRegisters;

export function selectLoad(builder: X64Builder, load: Load): VirtualRegister {
  const { type, address, bytes } = load;
  if (!isScalar(address.base.type)) return selectGather(builder, load);
  const source = builder.getAddress(address);
  if (isScalar(type) && !isFloat(type))
    return builder.emit(bytes < 4 ? `movzx${8 * bytes}` : "mov", Math.max(bytes, 4), type, source);
  if (!isScalar(type) && address.stride === 0)
    return builder.apply(`vpbroadcast${getIntegerSuffix(type)}`, type, source);
  const size = getByteSize(type);
  return builder.apply(
    size >= 16 ? "vmovups" : size === 8 ? "vmovq" : size === 4 ? "vmovd" : "vpbroadcastw",
    type,
    source,
  );
}

export function selectPrefetch(builder: X64Builder, address: Address): void {
  builder.emitSteps([createStep("prefetcht0", 4, builder.getAddress(address))]);
}

const maskedStoreNames = { 1: "vmovdqu8Store", 2: "vmovdqu16Store", 4: "vmovupsStore", 8: "vmovupdStore" } as const;

export function selectStore(builder: X64Builder, store: Store): void {
  const { value, mask } = store;
  const { type } = value;
  const [suffix, length] = [getIntegerSuffix(type), getVectorLength(type)];
  if (!isScalar(store.address.base.type)) {
    selectScatter(builder, store);
    return;
  }
  const address = builder.getAddress(store.address);
  if (!mask) builder.emitSteps([createStoreStep(builder, address, value, store.bytes * type.lanes)]);
  else if (!builder.hasAvx512)
    builder.emitSteps([builder.createStep(`vpmaskmov${suffix}`, length, address, mask, value)]);
  else {
    const name = maskedStoreNames[getElementSize(type)];
    builder.emitSteps([{ ...builder.createStep(name, length, address, value), mask: builder.use(mask) }]);
  }
}

const laneStoreNames: Readonly<Record<number, string>> = { 1: "vpextrb", 2: "vpextrw", 4: "vpextrd", 8: "vpextrq" };

/** Stores the low `size` bytes of `value`. */
function createStoreStep(builder: X64Builder, address: AddressArgument, value: Value, size: number): Step {
  const store = (name: string, length: number, ...sources: Source[]): Step =>
    builder.createStep(name, length, address, ...sources);
  const part = builder.match(value, "extractLane") ?? builder.match(value, "slice");
  const whole = part?.operands[0];
  if (whole && (size <= getElementSize(whole.type) || !isScalar(value.type))) {
    const offset = at(part.indices ?? [], 0) * getElementSize(whole.type);
    if (size >= 16 && offset > 0) return store(getExtractName(size), getByteSize(whole.type), whole, offset / size);
    if (size < 16 && offset < 16) return createLaneStoreStep(builder, address, whole, size, offset);
  }
  if (size >= 16) return store("vmovupsStore", size, value);
  if (isFloat(value.type) || !isScalar(value.type)) return createLaneStoreStep(builder, address, value, size, 0);
  if (size < 4) return store(`movStore${8 * size}`, 4, value);
  const immediate = getImmediate(value);
  return store(immediate === undefined ? "movStore" : "movImm32", size, immediate ?? value);
}

function createLaneStoreStep(
  builder: X64Builder,
  address: AddressArgument,
  vector: Value,
  size: number,
  offset: number,
): Step {
  if (offset === 0 && size >= 4)
    return builder.createStep(size === 8 ? "vmovqStore" : "vmovdStore", 16, address, vector);
  return builder.createStep(laneStoreNames[size] as string, 16, address, vector, offset / size);
}

/** A plain load is sequentially consistent, because every atomic store is locked. */
export function selectAtomic(builder: X64Builder, atomic: Atomic): VirtualRegister | undefined {
  const { opcode, type, operands } = atomic;
  const size = getElementSize(type);
  const address = builder.getAddress(atomic.address);
  if (opcode === "load") return builder.emit("mov", size, type, address);
  const lock = (name: string, source: Source): Step[] => [
    { ...builder.createStep(name, size, address, source), isLocked: true },
  ];
  const operand = builder.getRegister(at(operands, 0));
  if (opcode !== "exchange" && opcode !== "compareExchange" && builder.context.getUseCount(atomic) === 0) {
    builder.emitSteps(lock(`${opcode}Store`, operand));
    return undefined;
  }
  const result = builder.createRegister(type);
  if (opcode === "compareExchange") {
    const leading = [defineRegister(result, { fixed: rax }), useRegister(operand, { fixed: rax })];
    builder.emitSteps(lock("cmpxchg", at(operands, 1)), leading);
  } else {
    const input = opcode === "sub" ? builder.emitTied("neg", size, type, operand) : operand;
    const definition = defineRegister(result, { tiedTo: [1] });
    builder.emitSteps(lock(opcode === "exchange" ? "xchg" : "xadd", definition), [definition, builder.use(input)]);
  }
  return result;
}

/** A locked instruction orders memory like `mfence`, and is faster. */
export function selectFence(builder: X64Builder): void {
  const address: AddressArgument = { role: "address", base: rsp, displacement: -8 };
  builder.emitSteps([{ ...createStep("orImm8", 4, address, 0), isLocked: true }]);
}
