/** Gathers and scatters. */
import { at } from "@ndrange/compiler";
import { maximumReach } from "../../../memory-map.ts";
import { getConstantCount, getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Address, Load, Store, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, getType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import {
  defineRegister,
  generalType,
  getVectorType,
  maskType,
  type Operand,
  type VirtualRegister,
} from "../../machine/operands.ts";
import { type AddressArgument, createStep, type Step } from "../opcode.ts";
import { generalRegisters, memoryRegister } from "../registers.ts";
import { getUpperBound } from "./bounds.ts";
import { getIntegerSuffix, getVectorLength, type X64Builder } from "./builder.ts";
import { getExtractName } from "./cross-lane.ts";
import { emitMaskedBlend } from "./masks.ts";
import { emitWordShuffle } from "./shuffles.ts";

/** Each lane's address is `origin + scale * index + displacement`, with its index taken as unsigned. */
interface IndexedAddress {
  /** A host address: a register, or the number of a physical one. */
  readonly origin: Operand | number;
  readonly indices: Value;
  readonly scale: number;
  readonly displacement: number;
}

const chunkSize = 16;

function addToMemory(builder: X64Builder, offset: Value | undefined, displacement: number): Operand {
  const index = offset && builder.use(offset);
  const address: AddressArgument = { role: "address", base: memoryRegister, index, displacement };
  const emitSum = (): VirtualRegister => builder.emit("lea", 8, getType("i64"), address);
  return builder.use(builder.context.share(`memory ${index?.register.id} ${displacement}`, emitSum));
}

/** Splits off the address of a table and the size of its entries, where that cannot change how the sum wraps. */
function decomposeAddress(builder: X64Builder, { base, displacement }: Address): IndexedAddress {
  const createAddress = (origin: Operand | number, offsets: Value, distance: number): IndexedAddress => {
    const [shifted, count] = isOperation(offsets, "shl") ? offsets.operands : [];
    const scale = 2 ** ((shifted && getConstantCount(shifted, count)) ?? Infinity);
    return shifted && scale <= 8 && getUpperBound(shifted) * scale < 2 ** 31
      ? { origin, indices: shifted, scale, displacement: distance }
      : { origin, indices: offsets, scale: 1, displacement: distance };
  };
  const terms = isOperation(base, "add") ? base.operands : [];
  for (const [position, table] of terms.entries()) {
    const offsets = at(terms, 1 - position);
    const reach = getUpperBound(offsets) + displacement;
    const constant = Number(getSplatConstant(table));
    if (constant >= 0 && constant + reach < 2 ** 31)
      return createAddress(memoryRegister, offsets, constant + displacement);
    // Like a displacement, so small an offset wraps only if the address is within the lower guard.
    if (isOperation(table, "splat") && reach < maximumReach)
      return createAddress(addToMemory(builder, at(table.operands, 0), 0), offsets, displacement);
  }
  return createAddress(memoryRegister, base, displacement);
}

/** The operand of a gather or scatter instruction, which sign-extends its indices. */
function getVectorAddress(builder: X64Builder, address: Address): AddressArgument {
  const { origin, indices, scale, displacement } = decomposeAddress(builder, address);
  if (getUpperBound(indices) < 2 ** 31)
    return { role: "address", base: origin, index: builder.use(indices), scale, displacement };
  const biased = builder.apply("vpxord", indices.type, address.base, builder.getConstant(indices.type, 2 ** 31));
  // The bias of 2^31 is just too large for one displacement.
  const base = addToMemory(builder, undefined, 2 ** 31 - 64);
  return { role: "address", base, index: builder.use(biased), displacement: address.displacement + 64 };
}

/** A gather or scatter instruction clears its mask as it goes, so it needs a copy. */
function createMaskCopy(builder: X64Builder, { type }: Value, mask: Value | undefined): [Operand, Step] {
  const { context, hasAvx512 } = builder;
  const copy = context.createTemporary(hasAvx512 ? maskType : context.getRegisterType(type));
  const length = getVectorLength(type);
  if (mask) return [copy, builder.createStep(hasAvx512 ? "kmovw" : "vmovups", length, copy, builder.getRegister(mask))];
  return [
    copy,
    hasAvx512 ? createStep("kxnorw", length, copy, 0, 0) : createStep("vpcmpeqd", length, copy, copy, copy),
  ];
}

export function selectGather(builder: X64Builder, load: Load): VirtualRegister {
  if (!builder.processor.hasFastGather) return selectLaneLoads(builder, load);
  const { type } = load;
  const address = getVectorAddress(builder, load.address);
  const result = builder.createRegister(type);
  const definition = defineRegister(result, { isEarlyClobber: true });
  const [mask, copyMask] = createMaskCopy(builder, load, load.mask);
  const [name, length] = [`vpgatherd${getIntegerSuffix(type)}`, getVectorLength(type)];
  const gather = builder.hasAvx512
    ? { ...createStep(name, length, definition, address), mask }
    : createStep(`${name}Vex`, length, definition, address, mask);
  // A gather merges into its destination. Zeroing that breaks the dependency on its previous value.
  builder.emitSteps([createStep("vxorps", 16, definition, definition, definition), copyMask, gather]);
  return result;
}

/** `indices`, with 0 in the lanes outside the mask of `load`. */
function clearInactiveIndices(builder: X64Builder, { type, mask }: Load, indices: Value): VirtualRegister {
  if (!mask) return builder.getRegister(indices);
  if (builder.hasAvx512)
    return emitMaskedBlend(
      builder,
      indices.type,
      builder.getRegister(mask),
      indices,
      builder.getConstant(indices.type, 0),
    );
  const wordsType = getType("i32", getVectorLength(type) / 4);
  const evenWords = Array.from({ length: wordsType.lanes }, (_, lane) => (2 * lane) % wordsType.lanes);
  const words = getElementSize(type) === 8 ? emitWordShuffle(builder, wordsType, mask, mask, evenWords) : mask;
  return builder.apply("vpandd", indices.type, words, indices);
}

/**
 * A gather as one load for each lane. The indices reach the general registers through the red zone below the stack
 * pointer, because extracting them would compete with the insertions for the shuffle port.
 */
function selectLaneLoads(builder: X64Builder, load: Load): VirtualRegister {
  const { type } = load;
  const { origin, indices, scale, displacement } = decomposeAddress(builder, load.address);
  const [suffix, length] = [getIntegerSuffix(type), getVectorLength(type)];
  const chunkLanes = chunkSize / getElementSize(type);
  const getSlot = (lane: number): AddressArgument => ({
    role: "address",
    base: generalRegisters.rsp,
    displacement: 4 * lane - 64,
  });
  const active = clearInactiveIndices(builder, load, indices);
  const result = builder.createRegister(type);
  const definition = defineRegister(result);
  const index = builder.context.createTemporary(generalType);
  const upperChunk = length > chunkSize ? builder.context.createTemporary(getVectorType(chunkSize)) : definition;
  const element: AddressArgument = { role: "address", base: origin, index, scale, displacement };
  // Skylake cannot forward from the upper half of a 64-byte store to a narrower load.
  const indexLength = getVectorLength(indices.type);
  const steps = [builder.createStep("vmovupsStore", Math.min(indexLength, 32), getSlot(0), active)];
  if (indexLength > 32) steps.push(builder.createStep(getExtractName(32), indexLength, getSlot(8), active, 1));
  for (let lane = 0; lane < type.lanes; lane++) {
    const [chunkIndex, position] = [Math.floor(lane / chunkLanes), lane % chunkLanes];
    const chunk = chunkIndex === 0 ? definition : upperChunk;
    steps.push(
      createStep("mov", 4, index, getSlot(lane)),
      position === 0
        ? createStep(`vmov${suffix}`, chunkSize, chunk, element)
        : createStep(`vpinsr${suffix}`, chunkSize, chunk, chunk, element, position),
    );
    if (chunkIndex > 0 && position === chunkLanes - 1)
      steps.push(createStep("vinserti32x4", length, definition, definition, chunk, chunkIndex));
  }
  builder.emitSteps(steps, [definition]);
  return result;
}

export function selectScatter(builder: X64Builder, { value, address, mask }: Store): void {
  const destination = getVectorAddress(builder, address);
  const [copy, copyMask] = createMaskCopy(builder, value, mask);
  const name = `vpscatterd${getIntegerSuffix(value.type)}`;
  builder.emitSteps([
    copyMask,
    { ...builder.createStep(name, getVectorLength(value.type), destination, value), mask: copy },
  ]);
}
