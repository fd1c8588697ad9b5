import { type Access, type Builder, getTypeSize, i32, type MemoryObject, type Value } from "@ndrange/compiler/ir";
import type { VectorShapes } from "@ndrange/compiler/passes";

/** A spill slot: one word for the group, one for each gang (its first lane's value), or one for each work-item. */
interface Slot {
  readonly object: MemoryObject;
  readonly gangStep: number;
  readonly laneStep: number;
  /** The difference between the values of adjacent lanes, for an affine value. */
  readonly stride: number;
}

export interface SlotOptions {
  readonly lanes: number;
  readonly gangCount: number;
  readonly shapes: VectorShapes;
  isUniform(value: Value): boolean;
}

/** A work-item of the group, as a gang index and a lane index. */
export interface Position {
  readonly gang: Value;
  readonly lane: Value;
}

/** Spills the values that are live across a barrier, in as few words as their vector shape allows. */
export class Slots {
  private readonly slots = new Map<Value, Slot>();
  private readonly builder: Builder;
  private readonly options: SlotOptions;

  constructor(builder: Builder, options: SlotOptions) {
    this.builder = builder;
    this.options = options;
  }

  getObjects(): MemoryObject[] {
    return [...new Set([...this.slots.values()].map(({ object }) => object))];
  }

  /** Lets `value` be read from the slot of `source`. */
  share(value: Value, source: Value): void {
    this.slots.set(value, this.getSlot(source));
  }

  /** Saves `value` in the slot of `previous`, which must be dead by then, if both are varying. */
  coalesce(value: Value, previous: Value): void {
    const { shapes, isUniform } = this.options;
    if ([value, previous].every((each) => !shapes(each) && !isUniform(each))) this.share(value, previous);
  }

  areShared(a: Value, b: Value): boolean {
    return this.slots.has(a) && this.slots.get(a) === this.slots.get(b);
  }

  save(original: Value, value: Value, position: Position): void {
    const { builder } = this;
    const slot = this.getSlot(original);
    let word = value.type === "bool" ? builder.op("select", value, i32(-1), i32(0)) : value;
    if (slot.stride !== 0) word = builder.op("sub", word, builder.op("mul", position.lane, i32(slot.stride)));
    builder.store(this.buildAccess(slot, original, position), word);
  }

  restore(original: Value, position: Position): Value {
    const { builder } = this;
    const slot = this.getSlot(original);
    const word = builder.load(
      original.type === "bool" ? "i32" : original.type,
      this.buildAccess(slot, original, position),
    );
    if (original.type === "bool") return builder.op("ne", word, i32(0));
    return slot.stride === 0 ? word : builder.op("add", word, builder.op("mul", position.lane, i32(slot.stride)));
  }

  private buildAccess({ object, gangStep, laneStep }: Slot, { type }: Value, { gang, lane }: Position): Access {
    const { builder } = this;
    const address = builder.op("add", builder.op("mul", gang, i32(gangStep)), builder.op("mul", lane, i32(laneStep)));
    return { object, address, space: "local", bytes: getTypeSize(type), align: getTypeSize(type) };
  }

  private getSlot(value: Value): Slot {
    const known = this.slots.get(value);
    if (known) return known;
    const { lanes, gangCount, shapes, isUniform } = this.options;
    const bytes = getTypeSize(value.type);
    const shape = shapes(value);
    const gangStep = isUniform(value) ? 0 : shape ? bytes : bytes * lanes;
    const object: MemoryObject = {
      name: "saved",
      space: "local",
      size: Math.max(bytes, gangStep * gangCount),
      align: 16,
    };
    const slot = { object, gangStep, laneStep: shape ? 0 : bytes, stride: shape?.stride ?? 0 };
    this.slots.set(value, slot);
    return slot;
  }
}
