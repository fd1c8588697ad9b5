/** Loads and stores, of registers and of single lanes. */
import type { Load, Store } from "../../../vector-ir/nodes.ts";
import { getByteSize, isScalar, type VectorType } from "../../../vector-ir/types.ts";
import type { RegisterType, VirtualRegister } from "../../machine/operands.ts";
import type { Shape } from "../encoding/encoding.ts";
import { zeroRegister } from "../registers.ts";
import { getGeneralShape, getLaneShape, getLowShape, getShape, isGeneral } from "../shapes.ts";
import { selectAddressingMode, selectPointer } from "./addresses.ts";
import {
  type Argument,
  type Context,
  createStep,
  emitSteps,
  emitUpdate,
  emitValue,
  emitVector,
  vectorType,
} from "./emit.ts";
import { findByteSource, findLaneSource, getIntegerConstant } from "./patterns.ts";

function emitLoad(context: Context, type: RegisterType, shape: Shape, { address }: Load): VirtualRegister {
  const { opcode, values } = selectAddressingMode(context, "ldr", shape, address);
  return emitValue(context, type, opcode, shape, ...values);
}

function emitStore(context: Context, source: Argument, shape: Shape, { address }: Store): void {
  const { opcode, values } = selectAddressingMode(context, "str", shape, address);
  emitSteps(context, [createStep(opcode, shape, source, ...values)]);
}

export function selectLoad(context: Context, load: Load): VirtualRegister {
  const { type, address, bytes } = load;
  if (!isScalar(type) && address.stride === 0) return selectBroadcastLoad(context, load, type);
  const shape = isGeneral(type) ? getGeneralShape(bytes) : getLowShape(getByteSize(type));
  return emitLoad(context, context.getRegisterType(type), shape, load);
}

/** Loads the element at the address of `load` into every lane of `type`. */
export function selectBroadcastLoad(context: Context, { address }: Load, type: VectorType): VirtualRegister {
  return emitVector(context, "ld1r", getShape(type), selectPointer(context, address));
}

/** Performs the scalar `load` into `lane` of `destination`. Without a destination, `lane` is 0. */
export function selectLaneLoad(
  context: Context,
  load: Load,
  destination: VirtualRegister | undefined,
  lane: number,
): VirtualRegister {
  if (!destination) return emitLoad(context, vectorType, getLowShape(load.bytes), load);
  return emitUpdate(
    context,
    "ld1Lane",
    getLaneShape(load.bytes),
    destination,
    lane,
    selectPointer(context, load.address),
  );
}

export function selectStore(context: Context, store: Store): void {
  const { value, address, bytes } = store;
  const size = bytes * value.type.lanes;
  const source = isScalar(value.type) ? findLaneSource(value, size) : findByteSource(value);
  if (!source) {
    const register = getIntegerConstant(value) === 0n ? zeroRegister : context.getRegister(value);
    emitStore(context, register, getGeneralShape(size), store);
  } else if (source.offset === 0) {
    emitStore(context, context.getRegister(source.vector), getLowShape(size), store);
  } else {
    const [register, pointer] = [context.getRegister(source.vector), selectPointer(context, address)];
    emitSteps(context, [createStep("st1Lane", getLaneShape(size), register, source.offset / size, pointer)]);
  }
}
