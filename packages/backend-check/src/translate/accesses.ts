/** The code for loads, stores and atomics. */
import { argumentBufferObject } from "@ndrange/compiler";
import type { Access, Atomic, Load, Store } from "@ndrange/compiler/ir";
import { emitCombination, emitUse } from "./dependencies.ts";
import type { FunctionWriter } from "./function-writer.ts";
import { isWide } from "./operations.ts";
import { convertPointerToInteger, emitPointerFromInteger } from "./tainted-operations.ts";
import { createZeroParts, untainted } from "./values.ts";

export function emitLoad(writer: FunctionWriter, load: Load): void {
  const { access, type } = load;
  if (access.object === argumentBufferObject && access.bytes === 4 && access.align >= 4) {
    writer.define(load, {
      bits: `machine.argumentBuffer[${writer.values.getParts(access.address).bits} >> 2] | 0`,
      taint: untainted,
    });
    return;
  }
  const isSpeculative = writer.tables.synchronization.speculativeLoads.has(load);
  const bits = `machine.load${isWide(type) ? "Wide" : ""}(${emitAccessArguments(writer, access, true, isSpeculative)})`;
  const loaded = { bits, taint: access.space === "global" ? untainted : "machine.loadedTaint" };
  const parts = type === "ptr" ? emitPointerFromInteger(writer, writer.emitTemporary("i32", loaded)) : loaded;
  writer.define(load, { ...parts, dependency: "machine.loadedDependency" });
}

export function emitStore(writer: FunctionWriter, { access, value }: Store): void {
  const parts = writer.values.getParts(value);
  const { bits, taint } = value.type === "ptr" ? convertPointerToInteger(parts) : parts;
  const controls = writer.controlDependencies;
  const dependency = controls.length > 0 ? emitCombination([parts.dependency, ...controls]) : parts.dependency;
  const operands = `${bits}, ${taint}, ${access.mayBePadding === true}, ${dependency}`;
  writer.emit(`machine.store(${emitAccessArguments(writer, access, false)}, ${operands});`);
}

export function emitAtomic(writer: FunctionWriter, atomic: Atomic): void {
  const [a = createZeroParts(atomic.type), b = a] = writer.getAllParts(atomic.operands);
  const dependencies = `${a.dependency}, ${b.dependency}`;
  const operands = `"${atomic.opcode}", ${a.bits}, ${b.bits}, ${a.taint} || ${b.taint}, ${dependencies}`;
  const bits = `machine.executeAtomic(${emitAccessArguments(writer, atomic.access, false)}, ${operands})`;
  writer.define(atomic, { bits, taint: "machine.loadedTaint", dependency: "machine.loadedDependency" });
}

/** Returns the leading arguments of every access. With an uninitialized address, the extent is undefined. */
function emitAccessArguments(
  writer: FunctionWriter,
  access: Access,
  isReadOnly: boolean,
  isSpeculative = false,
): string {
  const { object, address, bytes, align, vector, location } = access;
  const {
    bits,
    taint,
    dependency,
    extent = object && writer.tables.getExtentExpression(object),
  } = writer.values.getParts(address);
  const site = writer.addSite(location, { access, isSpeculative });
  writer.emit(emitUse(dependency, true));
  writer.emitTaintCheck(taint, "an address", site, isReadOnly);
  let checkedExtent = taint === untainted ? extent : `${taint} ? undefined : ${extent}`;
  if (vector) {
    const start = `(${bits}) - ${vector.offset}`;
    checkedExtent =
      `machine.checkVectorAlignment(item, ${site}, ${checkedExtent}, ` +
      `${start}, ${bytes}, ${vector.align}, ${!isReadOnly})`;
  }
  if (access.volatile) writer.emit("item.poll();");
  return `item, ${site}, ${checkedExtent}, ${bits}, ${bytes}, ${align}`;
}
