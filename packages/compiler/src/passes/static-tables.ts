import type { Access, Instruction, MemoryObject, Procedure, Region, Store } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { getAccess, getRegions } from "../ir/walk.ts";
import { Rewriter } from "./rewriter.ts";

/** One lifetime of a private object, from its `declare`. */
interface Lifetime {
  readonly region: Region;
  readonly bytes: Uint8Array;
  stage: "fresh" | "filling" | "read";
}

/**
 * Turns each private object that is initialized with constants and then only read into one constant table, which all
 * work-items share. Pointers must be resolved. Returns undefined if there is no such object.
 */
export function shareStaticTables(procedure: Procedure): Procedure | undefined {
  const tables = findTables(procedure);
  return tables.size === 0 ? undefined : new TableSharer(tables).run(procedure);
}

function findTables({ body }: Procedure): Map<MemoryObject, MemoryObject> {
  const lifetimes = new Map<MemoryObject, Lifetime[]>();
  const refused = new Set<MemoryObject>();

  const visit = (region: Region): void => {
    for (const instruction of region.instructions) {
      getRegions(instruction).forEach(visit);
      const access = getAccess(instruction);
      const object = instruction.kind === "declare" ? instruction.object : access?.object;
      if (object?.space !== "private" || refused.has(object)) continue;
      const known = lifetimes.getOrInsertComputed(object, () => []);
      const lifetime = known.at(-1);
      if (!access) known.push({ region, bytes: new Uint8Array(object.size ?? 0), stage: "fresh" });
      else if (!lifetime || access.volatile) refused.add(object);
      else if (instruction.kind === "load") lifetime.stage = "read";
      else if (instruction.kind !== "store" || !recordInitializerStore(lifetime, instruction, region))
        refused.add(object);
    }
  };
  visit(body);

  const tables = new Map<MemoryObject, MemoryObject>();
  for (const [object, [first, ...others]] of lifetimes) {
    if (!first || refused.has(object)) continue;
    const agree = others.every(({ bytes }) => bytes.every((byte, index) => byte === first.bytes[index]));
    if (agree) tables.set(object, { ...object, space: "constant", contents: first.bytes });
  }
  return tables;
}

/** Records a store that is part of an initializer. Returns false for any other store. */
function recordInitializerStore(lifetime: Lifetime, { access, value }: Store, region: Region): boolean {
  if (lifetime.stage === "read" || value.kind !== "constant" || Number.isNaN(value.value)) return false;
  // The bytes start as zeros, so clearing them first changes nothing, wherever it happens.
  if (lifetime.stage === "fresh" && value.type === "i32" && value.value === 0) return true;
  const offset = getInt32Constant(access.address) ?? -1;
  if (region !== lifetime.region || offset < 0 || offset + access.bytes > lifetime.bytes.length) return false;
  const view = new DataView(new ArrayBuffer(8));
  if (value.type === "f32") view.setFloat32(0, Number(value.value), true);
  else if (value.type === "f64") view.setFloat64(0, Number(value.value), true);
  else view.setBigInt64(0, BigInt(value.value), true);
  lifetime.bytes.set(new Uint8Array(view.buffer, 0, access.bytes), offset);
  lifetime.stage = "filling";
  return true;
}

class TableSharer extends Rewriter {
  private readonly tables: ReadonlyMap<MemoryObject, MemoryObject>;

  constructor(tables: ReadonlyMap<MemoryObject, MemoryObject>) {
    super();
    this.tables = tables;
  }

  protected override rewriteAccess(old: Access): Access {
    const table = old.object && this.tables.get(old.object);
    return table ? { ...super.rewriteAccess(old), object: table, space: "constant" } : super.rewriteAccess(old);
  }

  protected override instruction(old: Instruction): void {
    const filled = old.kind === "declare" ? old.object : old.kind === "store" ? old.access.object : undefined;
    if (!filled || !this.tables.has(filled)) super.instruction(old);
  }
}
