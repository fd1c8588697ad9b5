/** Decides which launches see their buffers at persistent addresses. The others leave the 32-bit address space free. */

import { alignUp, type CompiledKernel, firstArgumentAddress, LoweringError } from "@ndrange/compiler";
import { type AddressExposure, analyzeAddressExposure } from "@ndrange/compiler/passes";
import { DeviceBuffer } from "../api/buffer.ts";
import { Image } from "../api/image.ts";
import { NDRangeError } from "../error.ts";
import { addressLimit } from "./address-space.ts";

const addressAlignment = 128;

const exposures = new WeakMap<CompiledKernel, AddressExposure>();

/** At least `size + 1`, so that a one-past-the-end pointer does not point into the next object. */
export function getAddressSpan(size: number): number {
  return alignUp(size + 1, addressAlignment);
}

/** Returns true if the launch needs persistent addresses, in which case each buffer in `args` now has one. */
export function reservePersistentAddresses(kernel: CompiledKernel, args: readonly unknown[]): boolean {
  const exposure = getExposure(kernel);
  if (exposure === "none") return false;
  for (const argument of args) {
    const buffer = argument instanceof Image ? argument.storage : argument;
    if (!(buffer instanceof DeviceBuffer)) continue;
    const { size } = buffer.allocation.memory;
    if (buffer.allocation.reserveAddresses(getAddressSpan(size))) continue;
    if (exposure === "indirect") return false;
    const rule =
      `the live buffers of kernels that store pointers or cast them to integers ` +
      `share ${addressLimit - firstArgumentAddress}`;
    const message =
      `launch ${kernel.name}: no address range is free for a buffer of ${size} bytes; ` +
      `${rule} bytes of 32-bit addresses`;
    throw new NDRangeError("OUT_OF_RESOURCES", message);
  }
  return true;
}

/** For a kernel that another thread has analyzed. */
export function setAddressExposure(kernel: CompiledKernel, exposure: AddressExposure): void {
  exposures.getOrInsert(kernel, exposure);
}

function getExposure(kernel: CompiledKernel): AddressExposure {
  let exposure = exposures.get(kernel);
  if (exposure) return exposure;
  try {
    exposure = analyzeAddressExposure(kernel.getEntry());
  } catch (error) {
    // A kernel that can't be lowered reports that when it runs.
    if (!(error instanceof LoweringError)) throw error;
    exposure = "none";
  }
  exposures.set(kernel, exposure);
  return exposure;
}
