import { argumentBufferObject } from "@ndrange/compiler";
import { type Atomic, type Load, type MemoryObject, type Procedure, type Store, walk } from "@ndrange/compiler/ir";
import { coversWords, type Vec4Accesses } from "@ndrange/compiler/passes";
import { findAlignedVec4Accesses } from "./vec4-accesses.ts";

/** The ways of using memory that decide how it is declared. An object's usage is a union of these bits. */
export const Use = {
  asFloat: 0x001,
  asInteger: 0x002,
  write: 0x004,
  atomically: 0x008,
  narrowWrite: 0x010,
  volatile: 0x020,
  signedMinMax: 0x040,
  unsignedMinMax: 0x080,
  asVec4: 0x100,
  partialVec4Write: 0x200,
  broadcast: 0x400,
  /** An access of 8 bytes. */
  wide: 0x800,
} as const;

/** A specialized procedure and its memory usage. Objects that it never accesses are absent. */
export interface MemoryUsage {
  readonly procedure: Procedure;
  readonly usage: ReadonlyMap<MemoryObject, number>;
  readonly vec4Accesses: Vec4Accesses;
}

export function analyzeMemoryUsage(procedure: Procedure): MemoryUsage {
  const vec4Accesses = findAlignedVec4Accesses(procedure);
  const usage = new Map<MemoryObject, number>();
  walk(procedure.body.instructions, (instruction) => {
    if (!("access" in instruction)) return;
    const object = getAccessedObject(instruction);
    const uses =
      getUses(instruction, vec4Accesses) |
      (instruction.access.volatile ? Use.volatile : 0) |
      (instruction.access.bytes === 8 ? Use.wide : 0);
    // A pointer chosen at run time may name a constant among its possible targets.
    const allowed = object.space === "constant" ? Use.asFloat | Use.asInteger | Use.asVec4 : ~0;
    usage.set(object, (usage.get(object) ?? 0) | (uses & allowed));
  });
  return { procedure, usage, vec4Accesses };
}

/** Whether memory with these uses is an array of vectors. Writing one component of a vector may write the others too. */
export function usesVec4Elements(uses: number): boolean {
  return (uses & Use.asVec4) !== 0 && (uses & (Use.partialVec4Write | Use.atomically | Use.broadcast)) === 0;
}

/** Whether `object` is a program-scope constant or a string. */
export function isTable(object: MemoryObject): boolean {
  return object.space === "constant" && object.slot === undefined && object !== argumentBufferObject;
}

export function getAccessedObject({ access }: Load | Store | Atomic): MemoryObject {
  if (!access.object) throw new Error("Internal error: an access has no object");
  return access.object;
}

function getUses(instruction: Load | Store | Atomic, vec4Accesses: Vec4Accesses): number {
  if (instruction.kind === "atomic") {
    const signed = instruction.opcode === "smin" || instruction.opcode === "smax" ? Use.signedMinMax : 0;
    const unsigned = instruction.opcode === "umin" || instruction.opcode === "umax" ? Use.unsignedMinMax : 0;
    return Use.asInteger | Use.write | Use.atomically | signed | unsigned;
  }
  const vec4Access = vec4Accesses.get(instruction);
  if (instruction.kind === "load") {
    const shared = vec4Access && vec4Access.members.length > 1 ? Use.asVec4 : 0;
    return getTypeUse(instruction.type) | shared | (instruction.broadcast ? Use.broadcast : 0);
  }
  const narrow = instruction.access.bytes < 4 ? Use.narrowWrite : 0;
  return (
    getTypeUse(instruction.value.type) |
    Use.write |
    narrow |
    (coversWords(vec4Access, 4) ? Use.asVec4 : Use.partialVec4Write)
  );
}

function getTypeUse(type: string): number {
  return type === "f32" ? Use.asFloat : Use.asInteger;
}
