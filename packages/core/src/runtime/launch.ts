/**
 * Encodes a validated launch as the adapter's command: geometry, argument buffer and bindings. It indexes arrays
 * directly, because `at` sees every kind of array and so is too slow for this path.
 */

import {
  firstArgumentAddress,
  firstLocalArgumentAddress,
  geometryOffsets,
  type KernelParameter,
  slotOffsets,
} from "@ndrange/compiler";
import { axes, contains, type Triple } from "@ndrange/compiler/ir";
import { generalKernel, getArgumentWordOffset } from "@ndrange/compiler/passes";
import type { Geometry, LaunchCommand, PointerBinding } from "../adapter.ts";
import { DeviceBuffer } from "../api/buffer.ts";
import { Image } from "../api/image.ts";
import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions } from "../api/queue.ts";
import { Sampler } from "../api/sampler.ts";
import { LocalArgument } from "../arguments/kinds.ts";
import { NDRangeError, toNDRangeError } from "../error.ts";
import { writeDescriptor } from "../images/descriptor.ts";
import { addressLimit } from "./address-space.ts";
import { fitGroupSize } from "./group-size.ts";
import type { Allocation } from "./lifetime.ts";
import { getAddressSpan, reservePersistentAddresses } from "./persistent-addresses.ts";

const slabSize = 16 * 1024;
const noOffset: Triple = [0, 0, 0];
const nullBinding: PointerBinding = { kind: "null" };

export class LaunchEncoder {
  /**
   * Argument buffers are bump-allocated from a slab and never reused: one `ArrayBuffer` each would cost more than the
   * rest of a launch.
   */
  #slab = new ArrayBuffer(0);
  #view = new DataView(this.#slab);
  #freeSize = 0;

  /**
   * Adds to `allocations` those that the launch uses. A provisional command needs none of the kernel's code, but its
   * default local size and its addresses are placeholders.
   */
  encode(kernel: Kernel, options: LaunchOptions, allocations: Allocation[], isProvisional = false): LaunchCommand {
    const { argumentBufferSize } = kernel.compiled;
    const start = this.#reserve(argumentBufferSize);
    const argumentBuffer = new Int32Array(this.#slab, start, argumentBufferSize / 4);
    const geometry = resolveGeometry(kernel, isProvisional ? { ...options, local: options.local ?? [1] } : options);
    writeGeometry(argumentBuffer, geometry);

    const { parameters, codecs } = kernel;
    const bindings: PointerBinding[] = [];
    const addresses: number[] = [];
    const isPersistent = !isProvisional && reservePersistentAddresses(kernel.compiled, options.args);
    let nextAddress = isPersistent ? firstLocalArgumentAddress : firstArgumentAddress;
    for (let index = 0; index < parameters.length; index++) {
      const { offset } = parameters[index] as KernelParameter;
      const specified = options.args[index];
      if (specified instanceof Image) writeDescriptor(argumentBuffer, offset, specified);
      const argument = specified instanceof Image ? specified.storage : specified;
      const codec = codecs[index];
      if (argument instanceof Sampler) {
        argumentBuffer[offset / 4] = argument.word;
      } else if (codec) {
        codec.encode(this.#view, start + offset, argument);
      } else if (argument instanceof DeviceBuffer) {
        const { allocation, size, access } = argument;
        let allocationIndex = allocations.indexOf(allocation);
        if (allocationIndex < 0) {
          allocationIndex = allocations.push(allocation) - 1;
          addresses.push(isPersistent ? allocation.address : nextAddress);
          if (!isPersistent) nextAddress += getAddressSpan(allocation.memory.size);
        }
        writeSlot(argumentBuffer, offset, size, (addresses[allocationIndex] as number) + argument.offset);
        bindings.push({ kind: "buffer", memory: allocation.memory, offset: argument.offset, size, access });
      } else if (argument instanceof LocalArgument) {
        writeSlot(argumentBuffer, offset, argument.size, nextAddress);
        nextAddress += getAddressSpan(argument.size);
        bindings.push({ kind: "local", size: argument.size });
      } else {
        bindings.push(nullBinding);
      }
    }
    const { storage } = kernel.program;
    const { programVariables } = kernel.compiled;
    if (storage && programVariables.length > 0) {
      allocations.push(storage);
      const address = isPersistent ? storage.address : nextAddress;
      if (!isPersistent) nextAddress += getAddressSpan(storage.memory.size);
      for (const { offset, storageOffset, size, isConst } of programVariables) {
        writeSlot(argumentBuffer, offset, size, address + storageOffset);
        const access = isConst ? "read-only" : "read-write";
        bindings.push({ kind: "buffer", memory: storage.memory, offset: storageOffset, size, access });
      }
    }
    if (nextAddress > addressLimit && !isProvisional) checkIgnoresAddresses(kernel, nextAddress - firstArgumentAddress);
    const sites = kernel.compiled.printSites;
    const printing = sites && { sites, onPrint: options.onPrint ?? kernel.context.onPrint };
    const { backend, compiled } = kernel;
    return {
      kind: "launch",
      kernel: backend,
      compiled,
      geometry,
      argumentBuffer,
      bindings,
      signal: options.signal,
      printing,
    };
  }

  #reserve(size: number): number {
    if (size > this.#freeSize) {
      this.#freeSize = Math.max(size, slabSize);
      this.#slab = new ArrayBuffer(this.#freeSize);
      this.#view = new DataView(this.#slab);
    }
    this.#freeSize -= size;
    return this.#freeSize;
  }
}

/** Address wraparound affects only a kernel that stores its pointers, compares them or casts them to integers. */
function checkIgnoresAddresses({ name, parameters, compiled }: Kernel, span: number): void {
  const words = parameters.filter(({ kind }) => kind === "pointer").map(({ offset }) => offset + slotOffsets.address);
  const { instructions } = generalKernel(compiled).body;
  if (
    !contains(
      instructions,
      (instruction) => instruction.kind === "load" && words.includes(getArgumentWordOffset(instruction) ?? -1),
    )
  )
    return;
  const rule = `a kernel that uses pointers as 32-bit values can address ${addressLimit - firstArgumentAddress}`;
  throw new NDRangeError("OUT_OF_RESOURCES", `launch ${name}: its buffers span ${span} bytes, but ${rule}`);
}

/** The adapter may be the first to lower the kernel, which can fail. */
function suggestGroupSize({ backend, name }: Kernel, global: Triple): Triple {
  try {
    return backend.suggestGroupSize(global);
  } catch (thrown) {
    throw toNDRangeError(thrown, `launch ${name}`);
  }
}

function resolveGeometry(kernel: Kernel, options: LaunchOptions): Geometry {
  const global = padToTriple(options.global, 1);
  return {
    dimensions: options.global.length,
    global,
    local: options.local
      ? padToTriple(options.local, 1)
      : (kernel.requiredGroupSize ?? fitGroupSize(suggestGroupSize(kernel, global), kernel.context.device.limits)),
    offset: options.offset ? padToTriple(options.offset, 0) : noOffset,
  };
}

function padToTriple(sizes: readonly number[], padding: number): Triple {
  return [sizes[0] ?? padding, sizes[1] ?? padding, sizes[2] ?? padding];
}

function writeGeometry(argumentBuffer: Int32Array, { dimensions, global, local, offset }: Geometry): void {
  argumentBuffer[geometryOffsets.dimensions / 4] = dimensions;
  for (const axis of axes) {
    const itemCount = global[axis];
    const groupSize = local[axis];
    const groupCount = groupSize === 1 ? itemCount : Math.ceil(itemCount / groupSize);
    argumentBuffer[geometryOffsets.globalSize / 4 + axis] = itemCount;
    argumentBuffer[geometryOffsets.localSize / 4 + axis] = groupSize;
    argumentBuffer[geometryOffsets.groupCount / 4 + axis] = groupCount;
    argumentBuffer[geometryOffsets.globalOffset / 4 + axis] = offset[axis];
    if (groupCount * groupSize !== itemCount) argumentBuffer[geometryOffsets.hasRemainder / 4] = 1;
  }
}

function writeSlot(argumentBuffer: Int32Array, slot: number, size: number, address: number): void {
  argumentBuffer[(slot + slotOffsets.size) / 4] = size;
  argumentBuffer[(slot + slotOffsets.address) / 4] = address;
}
