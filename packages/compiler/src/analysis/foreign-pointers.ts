/** Finds the pointers that may have been formed by another launch, or by the host. */

import { at } from "../arrays.ts";
import type { Access, Load, MemoryObject, Store, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";

/** The pointer that `integer` is computed from by a cast, offsets and masks, if there is exactly one. */
export function findBasePointer(integer: Value): Value | undefined {
  const pointers: Value[] = [];
  const terms = new Set([integer]);
  for (const term of terms) {
    if (term.kind !== "operation") continue;
    if (term.opcode === "ptrtoint") pointers.push(at(term.operands, 0));
    else if (addressOpcodes.has(term.opcode)) for (const operand of term.operands) terms.add(operand);
  }
  return pointers.length === 1 ? pointers[0] : undefined;
}

const addressOpcodes: ReadonlySet<string> = new Set(["add", "sub", "and", "or", "zext", "sext", "trunc"]);

/** The words of private and local objects that may hold something other than a pointer of this launch. */
export class ForeignWords {
  /** Word indices by object. `undefined` stands for an index that is not constant. */
  private readonly words = new Map<MemoryObject, Set<number | undefined>>();

  add({ access }: Store, objects: Iterable<MemoryObject>): void {
    const offset = findConstantOffset(access.address);
    for (const object of objects) {
      const words = this.words.getOrInsertComputed(object, () => new Set());
      for (const byte of [0, access.bytes - 1]) words.add(offset === undefined ? undefined : (offset + byte) >> 2);
    }
  }

  /** Global and constant memory outlive a launch, so any pointer in them may be foreign. */
  mayBeRead({ access }: Load, objects: Iterable<MemoryObject>): boolean {
    if (access.space === "global" || access.space === "constant") return true;
    const offset = findConstantOffset(access.address);
    for (const object of objects) {
      if (object.space === "global" || object.space === "constant") return true;
      const words = this.words.get(object);
      if (words && (offset === undefined || words.has(undefined) || words.has(offset >> 2))) return true;
    }
    return false;
  }
}

function findConstantOffset(address: Access["address"]): number | undefined {
  if (address.kind === "address") return 0;
  if (address.kind !== "operation" || address.opcode !== "offset") return getInt32Constant(address);
  const [base, step] = [findConstantOffset(at(address.operands, 0)), getInt32Constant(at(address.operands, 1))];
  return base === undefined || step === undefined ? undefined : base + step;
}
