import type { CompiledKernel } from "@ndrange/compiler";
import type { AdapterContext, AdapterKernel, Command, Memory, NDRangeError, OpenOptions } from "@ndrange/core";
import type { OpenclDevice } from "./device.ts";
import { CL, type Handle } from "./driver/api.ts";
import { OpenclKernel } from "./launch/kernel.ts";
import { LaunchResources } from "./launch/resources.ts";
import type { DeviceMemory } from "./memory/device-memory.ts";
import { simplifyExtent } from "./memory/driver-transfers.ts";
import { PinnedArena } from "./memory/pinned-memory.ts";
import { type Completion, Stream } from "./queue/stream.ts";

/** `handle` is the device's `cl_context`. `onClosed` is called once the context no longer uses it. */
export async function openContext(
  device: OpenclDevice,
  handle: Handle,
  specialise: OpenOptions["specialise"],
  onClosed: () => void,
): Promise<OpenclContext> {
  const { driver } = device;
  const queueHandles: Handle[] = [];
  const createQueue = async (properties: bigint): Promise<Handle> => {
    const queue = await driver.createInBackground("clCreateCommandQueue", handle, device.handle, properties);
    queueHandles.push(queue);
    return queue;
  };
  const releaseQueues = (): void => {
    for (const queue of queueHandles) driver.functions.clReleaseCommandQueue(queue);
  };
  try {
    const queues = { standard: await createQueue(0n), profiling: await createQueue(CL.QUEUE_PROFILING_ENABLE) };
    const pinned = await PinnedArena.create(driver, handle, queues.standard);
    const stream = new Stream(driver, queues, device.capabilities.isCpu);
    return new OpenclContext(new LaunchResources(device, handle, stream, pinned), specialise, () => {
      pinned.destroy(stream.queue);
      releaseQueues();
      onClosed();
    });
  } catch (error) {
    releaseQueues();
    throw error;
  }
}

export class OpenclContext implements AdapterContext {
  readonly ordered = true;
  readonly offloadsBuilds = true;
  readonly lost: Promise<NDRangeError>;
  private readonly resources: LaunchResources;
  private readonly specialise: OpenOptions["specialise"];
  private readonly destroy: () => void;

  /** `destroy` releases what `openContext` created. */
  constructor(resources: LaunchResources, specialise: OpenOptions["specialise"], destroy: () => void) {
    this.destroy = destroy;
    this.resources = resources;
    this.specialise = specialise;
    this.lost = resources.stream.lost;
  }

  allocate(size: number, data?: Uint8Array): Memory {
    return this.resources.transfers.allocate(size, data);
  }

  createKernel(kernel: CompiledKernel): AdapterKernel {
    return new OpenclKernel(this.resources, kernel, this.specialise);
  }

  execute(command: Command): Completion {
    const { transfers } = this.resources;
    switch (command.kind) {
      case "launch":
        return (command.kernel as OpenclKernel).launch(command);
      case "write": {
        const { memory, offset, data, rect } = command;
        return transfers.write(memory as DeviceMemory, offset, data, simplifyExtent(data.length, rect));
      }
      case "read": {
        const { memory, offset, into, rect } = command;
        return transfers.read(memory as DeviceMemory, offset, into, simplifyExtent(into.length, rect));
      }
      case "fill": {
        const { memory, offset, size, pattern, rect } = command;
        const extent = simplifyExtent(size, rect && { ...rect, source: rect.destination });
        return transfers.fill(memory as DeviceMemory, offset, extent, pattern);
      }
      case "copy": {
        const { source, sourceOffset, destination, destinationOffset, size, rect } = command;
        return transfers.copy(
          source as DeviceMemory,
          sourceOffset,
          destination as DeviceMemory,
          destinationOffset,
          simplifyExtent(size, rect),
        );
      }
    }
  }

  flush(): void {
    this.resources.stream.flush();
  }

  close(): void {
    const { resources } = this;
    resources.close();
    resources.stream.releaseLater(this.destroy);
    resources.stream.collectGarbage();
  }
}
