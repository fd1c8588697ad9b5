import type { Access, Instruction, MemoryObject, Procedure, Type, Value, Variable } from "../ir/nodes.ts";
import { createUndefined, getInt32Constant, i32 } from "../ir/values.ts";
import { getAccess, getOperands, walk } from "../ir/walk.ts";
import { Rewriter } from "./rewriter.ts";

interface Slot extends Variable {
  readonly bytes: number;
}

type Slots = Map<number, Slot>;

/**
 * Scalar replacement of aggregates: turns a private object into variables if every access has a constant offset and its
 * address does not escape. Returns undefined if there is no such object.
 */
export function promotePrivateMemory(procedure: Procedure): Procedure | undefined {
  const objects = findPromotable(procedure);
  return objects.size === 0 ? undefined : new Promoter(objects).run(procedure);
}

function findPromotable({ body }: Procedure): Map<MemoryObject, Slots> {
  const objects = new Map<MemoryObject, Slots>();
  const refused = new Set<MemoryObject>();
  const refuseAddress = (value: Value): void => {
    if (value.kind === "address") refused.add(value.object);
  };

  body.yields.forEach(refuseAddress);
  walk(body.instructions, (instruction) => {
    getOperands(instruction).forEach(refuseAddress);
    if (instruction.kind === "declare" && instruction.object.space === "private" && !objects.has(instruction.object))
      objects.set(instruction.object, new Map());
    const access = getAccess(instruction);
    if (access?.object?.space !== "private") return;
    const slots = objects.get(access.object);
    const type =
      instruction.kind === "load" ? instruction.type : instruction.kind === "store" && instruction.value.type;
    if (!slots || !type || !claim(slots, access, access.object, type)) refused.add(access.object);
  });

  for (const [object, slots] of objects) if (refused.has(object) || overlap(slots)) objects.delete(object);
  return objects;
}

function claim(slots: Slots, { address, bytes }: Access, object: MemoryObject, type: Type): boolean {
  const offset = getInt32Constant(address);
  if (offset === undefined || offset < 0 || offset + bytes > (object.size ?? 0)) return false;
  const slot = slots.get(offset);
  // A slot that holds a pointer must have type `ptr`, or the pointer loses its provenance.
  if (!slot || type === "ptr") slots.set(offset, { name: `${object.name}.${offset}`, type, bytes });
  return !slot || slot.bytes === bytes;
}

function overlap(slots: Slots): boolean {
  let end = 0;
  for (const [offset, { bytes }] of [...slots].sort(([a], [b]) => a - b)) {
    if (offset < end) return true;
    end = offset + bytes;
  }
  return false;
}

class Promoter extends Rewriter {
  private readonly objects: ReadonlyMap<MemoryObject, Slots>;

  constructor(objects: ReadonlyMap<MemoryObject, Slots>) {
    super();
    this.objects = objects;
  }

  protected override instruction(old: Instruction): void {
    const { builder } = this;
    const declared = old.kind === "declare" ? this.objects.get(old.object) : undefined;
    const access = getAccess(old);
    const slot = access?.object && this.objects.get(access.object)?.get(getInt32Constant(access.address) ?? -1);
    if (declared) {
      for (const each of declared.values()) builder.set(each, createUndefined(each.type));
    } else if (slot && old.kind === "load") {
      this.values.set(old, this.reinterpret(builder.get(slot), old.type));
    } else if (slot && old.kind === "store") {
      const value = this.reinterpret(this.value(old.value), slot.type);
      builder.set(slot, slot.bytes < 4 ? builder.op("and", value, i32(256 ** slot.bytes - 1)) : value);
    } else {
      super.instruction(old);
    }
  }

  private reinterpret(value: Value, type: Type): Value {
    if (value.type === type) return value;
    if (type === "ptr") return this.builder.op("inttoptr", this.reinterpret(value, "i32"));
    if (value.type === "ptr") return this.reinterpret(this.builder.op("ptrtoint", value), type);
    return this.builder.buildOperation("bitcast", type, [value]);
  }
}
