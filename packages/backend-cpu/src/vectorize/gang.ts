import { argumentBufferObject, at } from "@ndrange/compiler";
import {
  type Access,
  getInt32Constant,
  getOperands,
  type Instruction,
  isLeaf,
  type Loop,
  type Operation,
  type Procedure,
  type Value as ScalarValue,
  type Type,
  walk,
} from "@ndrange/compiler/ir";
import { analyzeRanges, type Range, splitOffset, type VectorShapes } from "@ndrange/compiler/passes";
import { getLaneOffset, offsetAddress } from "../legalize/addresses.ts";
import type { SimdTarget } from "../simd-target.ts";
import { createBinding, VectorBuilder } from "../vector-ir/builder.ts";
import { type Address, type Binding, parameterIndices, type Value } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import { getElementSize, getIntegerType, getType, i32Type, isScalar, type VectorType } from "../vector-ir/types.ts";
import { getLaneDistances, isConstant } from "./lane-offsets.ts";
import { type MemoryPlan, planMemory } from "./memory-plan.ts";
import { findNarrowValues, type NarrowValues } from "./narrow-values.ts";
import { computePollCosts } from "./polling.ts";

/** The active lanes, or `undefined` when all are. At least one lane is always active. */
export type Mask = Value | undefined;

/**
 * The lanes whose mask fits an `i32`. A wider gang has no narrow lanes, and no operation that needs the bits of a mask.
 */
export const maximumMaskLanes = 32;

/** Gangs narrower than this would leave most of a register of bytes unused. */
const minimumNarrowLanes = 16;

/** The function being vectorized: its analyses, and the vector IR value of each scalar IR value. */
export class Gang {
  readonly builder: VectorBuilder = new VectorBuilder();
  readonly parameters: readonly Binding[];
  readonly target: SimdTarget;
  readonly lanes: number;
  readonly shapes: VectorShapes;
  readonly getRange: (value: ScalarValue) => Range;
  readonly narrowValues: NarrowValues;
  readonly memoryPlan: MemoryPlan;
  readonly pollCosts: ReadonlyMap<Loop, number>;
  /** The first lane of each varying operation that has constant lane offsets. */
  private readonly firstLanes = new Map<ScalarValue, Value>();
  private readonly users = new Map<ScalarValue, Instruction[]>();
  /** A value with a shape maps to its first lane, or to a broadcast. A function builds its value at each use. */
  private readonly values = new Map<ScalarValue, Value | (() => Value)>();

  constructor(procedure: Procedure, target: SimdTarget, lanes: number, shapes: VectorShapes) {
    this.target = target;
    this.lanes = lanes;
    this.shapes = shapes;
    this.memoryPlan = planMemory(procedure, shapes, lanes);
    this.pollCosts = computePollCosts(procedure);
    this.getRange = analyzeRanges(procedure);
    const hasNarrowLanes = lanes >= minimumNarrowLanes && lanes <= maximumMaskLanes;
    this.narrowValues = hasNarrowLanes ? findNarrowValues(procedure, shapes, this.getRange) : new Map();
    this.parameters = procedure.parameters.map(() => createBinding(i32Type));
    this.bind(procedure.parameters, this.parameters);
    walk(procedure.body.instructions, (instruction) => {
      for (const operand of getOperands(instruction))
        if (!isLeaf(operand)) this.users.getOrInsertComputed(operand, () => []).push(instruction);
    });
  }

  get scratch(): Value {
    return at(this.parameters, parameterIndices.scratch);
  }

  getUsers(value: ScalarValue): readonly Instruction[] {
    return this.users.get(value) ?? [];
  }

  define(value: ScalarValue, replacement: Value | (() => Value)): void {
    this.values.set(value, replacement);
  }

  /** If `operation` has constant lane offsets, computes its first lane too, so that an address needs no vector. */
  defineFirstLane(operation: Operation): void {
    const { builder } = this;
    const offsets = this.shapes(operation) ? undefined : this.memoryPlan.getOffsets(operation);
    if (!offsets) return;
    const operands = operation.operands.map((operand) => this.getLane(operand, 0));
    const first = isConstant(offsets)
      ? builder.getInt32(at(offsets.offsets, 0))
      : builder.build(operation.opcode as VectorOpcode, i32Type, operands);
    this.firstLanes.set(operation, first);
  }

  /** The signed distance of each lane of `value` from the first, if those are constants. */
  findLaneDistances(value: ScalarValue): number[] | undefined {
    const offsets = this.memoryPlan.getOffsets(value);
    return offsets && getLaneDistances(offsets);
  }

  bind(values: readonly ScalarValue[], replacements: readonly Value[]): void {
    for (const [index, value] of values.entries()) this.define(value, at(replacements, index));
  }

  getVectorType(type: Type, lanes: number = this.lanes): VectorType {
    return getType(type === "ptr" ? "i32" : type, lanes);
  }

  isUniform(value: ScalarValue): boolean {
    return this.shapes(value)?.stride === 0;
  }

  /** `source` in the form that `receiver` is kept in: a scalar if that has a shape, else a vector. */
  getLike(receiver: ScalarValue, source: ScalarValue): Value {
    return this.shapes(receiver) ? this.getLane(source, 0) : this.getVector(source);
  }

  getLane(value: ScalarValue, lane: number): Value {
    const { builder } = this;
    if (value.kind === "id") return builder.getInt32(lane);
    if (isLeaf(value)) return this.getLeaf(value, 1);
    const shape = this.shapes(value);
    const firstLane = this.firstLanes.get(value);
    if (firstLane) return builder.apply("add", firstLane, this.findLaneDistances(value)?.[lane] ?? 0);
    if (!shape) return builder.extractLane(this.getVector(value), lane);
    const first = builder.extractLane(this.lookUp(value), 0);
    return shape.stride === 0 ? first : builder.apply("add", first, Math.imul(shape.stride, lane));
  }

  getVector(value: ScalarValue): Value {
    const { builder, lanes } = this;
    const getSteps = (stride: number): Value =>
      builder.getConstant(getType("i32", lanes), (lane) => Math.imul(stride, lane));
    if (value.kind === "id") return getSteps(1);
    if (isLeaf(value)) return this.getLeaf(value, lanes);
    if (value.type === "i32" && this.narrowValues.has(value)) return this.getResized(value, 4);
    const stored = this.lookUp(value);
    if (!isScalar(stored.type)) return stored;
    const splat = builder.splat(stored, lanes);
    const stride = this.shapes(value)?.stride ?? 0;
    return stride === 0 ? splat : builder.apply("add", splat, getSteps(stride));
  }

  /** An `i32` value in lanes of `elementSize` bytes. */
  getResized(value: ScalarValue, elementSize: number): Value {
    const type = getIntegerType(elementSize, this.lanes);
    if (this.isUniform(value)) return this.builder.convert("splat", type, this.getLane(value, 0));
    const narrow = this.narrowValues.get(value);
    const vector = narrow ? this.lookUp(value) : this.getVector(value);
    if (vector.type === type) return vector;
    const extension = narrow?.signed ? "sext" : "zext";
    return this.builder.convert(elementSize < getElementSize(vector.type) ? "trunc" : extension, type, vector);
  }

  getAddress(access: Access): Address {
    const { object, address } = access;
    if (object === argumentBufferObject) {
      const base = at(this.parameters, parameterIndices.argumentBuffer);
      return { base, displacement: getInt32Constant(address) ?? 0, stride: 0 };
    }
    const split = splitOffset(address);
    const { base = address, displacement } = split.base ? split : { base: address, displacement: 0 };
    return offsetAddress(this.builder, this.getBaseAddress(base, access), displacement);
  }

  private getBaseAddress(base: ScalarValue, access: Access): Address {
    const shape = this.shapes(base);
    if (shape) return { base: this.getLane(base, 0), displacement: 0, stride: shape.stride };
    const offsets = this.findLaneDistances(base);
    if (!offsets)
      return {
        base: this.getVector(base),
        displacement: 0,
        stride: 0,
        cluster: this.memoryPlan.predictCluster(access),
      };
    const stride = at(offsets, 1);
    const isAffine = offsets.every((offset, lane) => offset === Math.imul(stride, lane));
    return { base: this.getLane(base, 0), displacement: 0, ...(isAffine ? { stride } : { stride: 0, offsets }) };
  }

  /** The address of one lane of `address`, with `stride` between the elements from there. */
  getLaneAddress(address: Address, lane: number, stride = 0): Address {
    const { base, displacement } = address;
    if (!isScalar(base.type)) return { base: this.builder.extractLane(base, lane), displacement, stride };
    return offsetAddress(this.builder, { base, displacement, stride }, getLaneOffset(address, lane));
  }

  restrict(mask: Mask, condition: Value): Value {
    return mask ? this.builder.apply("and", mask, condition) : condition;
  }

  /** An undefined value is 0, so that a bounds check and the store that it guards see the same address. */
  private getLeaf(value: ScalarValue, lanes: number): Value {
    const literal = value.kind === "constant" ? value.value : 0;
    return this.builder.getConstant(
      this.getVectorType(value.type, lanes),
      typeof literal === "boolean" ? Number(literal) : literal,
    );
  }

  private lookUp(value: ScalarValue): Value {
    const stored = this.values.get(value);
    if (!stored) throw new Error(`Internal error: a value (${value.kind}) is used before it is vectorized`);
    return typeof stored === "function" ? stored() : stored;
  }
}
