import type { ProgramStorage } from "@ndrange/compiler";
import type { DeviceLimits } from "../adapter.ts";
import { NDRangeError } from "../error.ts";
import type { Allocation, Connection } from "./lifetime.ts";
import { getAddressSpan } from "./persistent-addresses.ts";

/**
 * Allocates and initializes the memory of a program's variables, at a persistent address since they may be pointed to.
 * The caller must release one reference to the result.
 */
export async function allocateProgramStorage(
  connection: Connection,
  { size, initializers, relocations }: ProgramStorage,
  { maxBufferSize }: DeviceLimits,
): Promise<Allocation> {
  const createError = (reason: string): NDRangeError =>
    new NDRangeError("OUT_OF_RESOURCES", `buildProgram: the program-scope variables take ${size} bytes, but ${reason}`);
  if (size > maxBufferSize) throw createError(`the device's maxBufferSize is ${maxBufferSize}`);
  const allocation = connection.allocate(size, undefined);
  allocation.retain();
  connection.retain();
  try {
    if (!allocation.reserveAddresses(getAddressSpan(size)))
      throw createError("no such range of 32-bit addresses is free");
    const last = initializers.at(-1);
    const data = new Uint8Array(last ? last.offset + last.bytes.length : 0);
    for (const { offset, bytes } of initializers) data.set(bytes, offset);
    const view = new DataView(data.buffer);
    for (const { offset, addend } of relocations) view.setUint32(offset, allocation.address + addend, true);
    if (data.length > 0)
      await connection.backend.execute({ kind: "write", memory: allocation.memory, offset: 0, data });
    return allocation;
  } catch (error) {
    allocation.release();
    throw error;
  } finally {
    connection.release();
  }
}
