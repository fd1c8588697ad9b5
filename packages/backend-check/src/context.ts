import type { CompiledKernel } from "@ndrange/compiler";
import {
  type AdapterContext,
  type Command,
  executeTransfer,
  type HostStorage,
  type LaunchCommand,
  type Memory,
  NDRangeError,
  type Placement,
  repeatBytes,
} from "@ndrange/core";
import { CheckKernel } from "./kernel.ts";
import { type CheckMemory, getMemoryBytes } from "./machine/objects.ts";

const storage: HostStorage = { getBytesAt: (memory, offset) => getMemoryBytes(memory).subarray(offset), repeatBytes };

export class CheckContext implements AdapterContext {
  readonly ordered = false;
  readonly checksKernels = true;
  /** If set, it runs each launch instead of this context. A debugger sets it. */
  launchHandler: ((command: LaunchCommand) => Promise<void>) | undefined;
  #freeOnChipBytes: number;

  constructor(onChipSize: number) {
    this.#freeOnChipBytes = onChipSize;
  }

  allocate(size: number, data?: Uint8Array, placement?: Placement): Memory {
    const bytes = allocateZeroedBytes(size);
    if (data) bytes.set(data);
    const onChipBytes = placement?.onChip ? size : 0;
    this.#freeOnChipBytes -= onChipBytes;
    const memory: CheckMemory = {
      size,
      bytes,
      view: (offset, length) => bytes.subarray(offset, offset + length),
      free: () => {
        this.#freeOnChipBytes += onChipBytes;
      },
    };
    return memory;
  }

  onChipObstacle(size: number): string | undefined {
    const freeBytes = this.#freeOnChipBytes;
    return size > freeBytes
      ? `it needs ${size} bytes of on-chip memory, and the pool has ${freeBytes} left`
      : undefined;
  }

  createKernel(kernel: CompiledKernel): CheckKernel {
    return new CheckKernel(kernel);
  }

  execute(command: Command): Promise<void> | undefined {
    if (command.kind === "launch")
      return this.launchHandler?.(command) ?? (command.kernel as CheckKernel).launch(command);
    executeTransfer(storage, command);
    return undefined;
  }

  close(): void {}
}

function allocateZeroedBytes(size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch (cause) {
    throw new NDRangeError("MEM_OBJECT_ALLOCATION_FAILURE", `the host has no room for ${size} bytes`, { cause });
  }
}
