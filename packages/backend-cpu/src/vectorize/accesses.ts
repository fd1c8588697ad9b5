import { at } from "@ndrange/compiler";
import type { Load, Store } from "@ndrange/compiler/ir";
import type { Vec4Access } from "@ndrange/compiler/passes";
import { createBinding } from "../vector-ir/builder.ts";
import { isShift, type VectorOpcode } from "../vector-ir/opcodes.ts";
import { getIntegerType } from "../vector-ir/types.ts";
import { isAffineCondition } from "./conditions.ts";
import type { Gang, Mask } from "./gang.ts";
import { vectorizeTableLookup } from "./table-lookups.ts";

export function vectorizeLoad(gang: Gang, load: Load, mask: Mask): void {
  const entries = vectorizeTableLookup(gang, load);
  if (entries) {
    gang.define(load, entries);
    return;
  }
  const { bytes, volatile } = load.access;
  const isUniform = gang.shapes(load) !== undefined;
  const lanes = isUniform && !isOnlyBroadcast(gang, load) ? 1 : gang.lanes;
  const type = gang.narrowValues.has(load) ? getIntegerType(bytes, lanes) : gang.getVectorType(load.type, lanes);
  const address = gang.getAddress(load.access);
  gang.define(
    load,
    gang.builder.append({ kind: "load", type, address, bytes, volatile, mask: isUniform ? undefined : mask }),
  );
}

/** Whether only vector operations use a uniform load, so that it can load straight into every lane. */
function isOnlyBroadcast(gang: Gang, load: Load): boolean {
  return (
    load.access.bytes >= 4 &&
    gang
      .getUsers(load)
      .every(
        (user) =>
          user.kind === "operation" &&
          !gang.shapes(user) &&
          !gang.memoryPlan.getOffsets(user) &&
          !gang.narrowValues.has(user) &&
          !isShift(user.opcode as VectorOpcode) &&
          !isAffineCondition(gang, user),
      )
  );
}

export function vectorizeStore(gang: Gang, { access, value }: Store, mask: Mask): void {
  const { bytes } = access;
  const address = gang.getAddress(access);
  if (gang.isUniform(access.address) && gang.isUniform(value)) {
    gang.builder.append({ kind: "store", value: gang.getLane(value, 0), address, bytes });
    return;
  }
  const isRoundedHalf = value.kind === "operation" && value.opcode === "ftoh";
  const narrowSize = isRoundedHalf ? 2 : (gang.narrowValues.get(value)?.bytes ?? 0);
  const vector = narrowSize >= bytes ? gang.getResized(value, narrowSize) : gang.getVector(value);
  gang.builder.append({ kind: "store", value: vector, address, bytes, mask });
}

/** All members are loaded at the position of the first. */
export function vectorizeInterleavedLoad(gang: Gang, load: Load, { members }: Vec4Access, mask: Mask): void {
  if (members[0]?.instruction !== load) return;
  const loads = members.map(({ instruction }) => instruction as Load);
  const results = loads.map(({ type }) => createBinding(gang.getVectorType(type)));
  const fields = members.map(({ lane }) => lane);
  gang.builder.append({ kind: "interleavedLoad", results, fields, address: gang.getAddress(load.access), mask });
  gang.bind(loads, results);
}

/** All members are stored at the position of the last. */
export function vectorizeInterleavedStore(gang: Gang, store: Store, { members }: Vec4Access, mask: Mask): void {
  if (members.at(-1)?.instruction !== store) return;
  const stores = members.toSorted((a, b) => a.lane - b.lane).map(({ instruction }) => instruction as Store);
  const values = stores.map(({ value }) =>
    store.access.bytes === 1 ? gang.getResized(value, 1) : gang.getVector(value),
  );
  gang.builder.append({ kind: "interleavedStore", values, address: gang.getAddress(at(stores, 0).access), mask });
}
