/** Creates the device objects for a launch plan. */
import {
  type BufferProperty,
  bufferLocation,
  type Context,
  type DeviceBuffer,
  type Image,
  type KernelArgument,
  memoryChannel,
  NDRangeError,
  onChipMemory,
} from "ndrange";
import { LaunchError } from "../error.ts";
import { imageAxes } from "../inference/images.ts";
import type { MemoryArgument } from "../launch.ts";
import type { MemoryResult } from "../results.ts";
import type { Binding, MemoryPlan } from "./plan.ts";

export interface BoundMemory {
  readonly plan: MemoryPlan;
  readonly object: DeviceBuffer | Image;
  readonly placement: MemoryResult["placement"];
}

/** Owns the device objects that it creates. */
export class Bindings {
  readonly args: KernelArgument[] = [];
  readonly memories: BoundMemory[] = [];
  readonly #context: Context;
  readonly #resources: { release(): void }[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  addArgument(name: string, binding: Binding): void {
    try {
      if (binding.kind === "plain") this.args.push(binding.value);
      else if (binding.kind === "sampler")
        this.args.push(this.#trackResource(this.#context.createSampler(binding.options)));
      else this.#addMemory(binding);
    } catch (cause) {
      if (!(cause instanceof NDRangeError)) throw cause;
      throw new LaunchError(`${name}: ${cause.message}`, { path: ["args", name], code: cause.code, cause });
    }
  }

  /** Uploads the initial contents of every buffer and image that the kernel writes. */
  restoreContents(): void {
    const { queue } = this.#context;
    for (const { plan, object } of this.memories) {
      if (!plan.isWritten) continue;
      (object.kind === "image" ? queue.writeImage(object, plan.bytes) : queue.write(object, plan.bytes)).release();
    }
  }

  async readContents({ plan, object }: BoundMemory): Promise<Uint8Array> {
    const { queue } = this.#context;
    if (!plan.isWritten) return plan.bytes;
    return object.kind === "image" ? queue.readImage(object, Uint8Array) : queue.read(object, Uint8Array);
  }

  release(): void {
    for (const object of this.#resources.toReversed()) object.release();
  }

  #addMemory(plan: MemoryPlan): void {
    const { parameter, argument, element, shape = [], bytes: data } = plan;
    const { access } = argument;
    const createBuffer = (): DeviceBuffer =>
      this.#trackResource(this.#context.createBuffer({ data, access, properties: getBufferProperties(argument) }));
    let object: DeviceBuffer | Image;
    if (parameter.image && element.format) {
      const { type } = parameter.image;
      const dimensions = Object.fromEntries(imageAxes[type].map((side, axis) => [side, shape[axis]]));
      const contents = type === "1d_buffer" ? { buffer: createBuffer() } : { data };
      object = this.#trackResource(
        this.#context.createImage({ type, width: 1, ...dimensions, format: element.format, access, ...contents }),
      );
    } else object = createBuffer();
    const location = this.#context.device.memory.partitions[0].id;
    this.args.push(object);
    this.memories.push({
      plan,
      object,
      placement: object.kind === "image" ? { onChip: false, location } : object.placement,
    });
  }

  #trackResource<T extends { release(): void }>(object: T): T {
    this.#resources.push(object);
    return object;
  }
}

function getBufferProperties({ onChip, channel, location }: MemoryArgument): BufferProperty[] {
  return [
    ...(onChip === undefined ? [] : [onChipMemory(onChip)]),
    ...(channel === undefined ? [] : [memoryChannel(channel)]),
    ...(location === undefined ? [] : [bufferLocation(location)]),
  ];
}
