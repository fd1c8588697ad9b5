import type { KernelArgument } from "../arguments/kinds.ts";
import { expandLaunchRequest } from "../arguments/launch-request.ts";
import type { HostData } from "../bytes.ts";
import type { EncodedCommand } from "../extensibility/prepared.ts";
import { Timeline } from "../runtime/timeline.ts";
import type { LaunchArgumentsOf, Signature } from "../typed/signatures.ts";
import type { DeviceBuffer } from "./buffer.ts";
import type { Context } from "./context.ts";
import type { CommandEvent } from "./event.ts";
import type {
  Image,
  ImageBufferCopyOptions,
  ImageCopyOptions,
  ImageMapOptions,
  ImageMapping,
  ImageRegionOptions,
  ImageTransferOptions,
} from "./image.ts";
import type { Kernel } from "./kernel.ts";
import type { MapOptions, Mapping } from "./mapping.ts";
import type { FillRectOptions, RectOptions } from "./rect.ts";
import { Resource } from "./resource.ts";

export interface QueueOptions {
  /** Commands wait only for their `waitFor`. */
  readonly outOfOrder?: boolean;
  /** Its events have a `profile`. */
  readonly profiling?: boolean;
}

export interface CommandOptions {
  /** Events of any queue of the context. The command starts after them, and fails if one of them does. */
  readonly waitFor?: readonly CommandEvent[];
  /** Fails the command immediately if it is still waiting. Some devices can also stop a running kernel. */
  readonly signal?: AbortSignal;
}

export interface LaunchOptions<Args = readonly KernelArgument[]> extends CommandOptions {
  /** The number of work-items along each of one to three axes. */
  readonly global: readonly number[];
  /** The size of a group. By default the device chooses. */
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
  readonly args: Args;
  /** Receives this launch's `printf` output, instead of the context's `onPrint`. */
  readonly onPrint?: (text: string) => void;
}

/** `LaunchOptions` as a caller may write them: a number stands for a list of one axis. */
export interface LaunchRequest<Args> extends Omit<LaunchOptions<Args>, "global" | "local" | "offset"> {
  readonly global: number | readonly number[];
  readonly local?: number | readonly number[];
  readonly offset?: number | readonly number[];
}

export interface WriteOptions extends CommandOptions {
  /** In bytes from the start of the buffer. */
  readonly offset?: number;
}

export interface RangeOptions extends WriteOptions {
  /** In bytes. By default, the rest of the buffer after `offset`. */
  readonly size?: number;
}

export interface CopyOptions extends CommandOptions {
  readonly sourceOffset?: number;
  readonly destinationOffset?: number;
  /** In bytes. By default, the rest of the source after `sourceOffset`. */
  readonly size?: number;
}

/** Such as `Float32Array`. */
export interface TypedArrayType<T extends ArrayBufferView> {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  readonly prototype: T;
  new (length: number): T;
}

/**
 * A failed command fails the commands that wait for it, and those that read its output range before that is
 * overwritten. Other commands run. Its error rejects the queue's next `finish`, unless `wait()` or a read has delivered
 * it.
 */
export class Queue extends Resource {
  readonly kind = "queue";
  readonly context: Context;
  readonly outOfOrder: boolean;
  readonly profiling: boolean;
  /** @internal */
  readonly timeline: Timeline;
  /** @internal Collects the commands of a recording queue. */
  readonly recorded: EncodedCommand[] | undefined;

  constructor(context: Context, { outOfOrder = false, profiling = false }: QueueOptions, recorded?: EncodedCommand[]) {
    super();
    this.context = context;
    this.outOfOrder = outOfOrder;
    this.profiling = profiling;
    this.timeline = new Timeline(!outOfOrder, profiling);
    this.recorded = recorded;
  }

  /** True for a queue that records commands instead of running them. Only layers see such a queue. */
  get recording(): boolean {
    return this.recorded !== undefined;
  }

  /** The arguments are copied before this returns. */
  launch<S extends Signature>(kernel: Kernel<S>, options: LaunchRequest<LaunchArgumentsOf<S>>): CommandEvent {
    return this.context.calls.launch(this, kernel, expandLaunchRequest(kernel, options));
  }

  /** `data` is copied before this returns. */
  write(buffer: DeviceBuffer, data: HostData, options: WriteOptions = {}): CommandEvent {
    return this.context.calls.write(this, buffer, data, options);
  }

  /** Repeats `pattern`, whose size in bytes is a power of two that divides the offset and the size. */
  fill(buffer: DeviceBuffer, pattern: HostData, options: RangeOptions = {}): CommandEvent {
    return this.context.calls.fill(this, buffer, pattern, options);
  }

  copy(source: DeviceBuffer, destination: DeviceBuffer, options: CopyOptions = {}): CommandEvent {
    return this.context.calls.copy(this, source, destination, options);
  }

  /** Makes `buffer` valid after a failure, with unspecified contents. Unlike `fill`, it does not access the memory. */
  discard(buffer: DeviceBuffer, options: CommandOptions = {}): CommandEvent {
    return this.context.calls.discard(this, buffer, options);
  }

  /** Returns a new array of `type`. */
  async read<T extends ArrayBufferView>(
    buffer: DeviceBuffer,
    type: TypedArrayType<T>,
    options: RangeOptions = {},
  ): Promise<T> {
    return await this.context.calls.read(this, buffer, type, options);
  }

  /** `data` is copied before this returns. */
  writeRect(buffer: DeviceBuffer, data: HostData, options: RectOptions): CommandEvent {
    return this.context.calls.writeRect(this, buffer, data, options);
  }

  /** Repeats `pattern` along each row. */
  fillRect(buffer: DeviceBuffer, pattern: HostData, options: FillRectOptions): CommandEvent {
    return this.context.calls.fillRect(this, buffer, pattern, options);
  }

  copyRect(source: DeviceBuffer, destination: DeviceBuffer, options: RectOptions): CommandEvent {
    return this.context.calls.copyRect(this, source, destination, options);
  }

  /** Returns `into`, whose bytes outside the region are unchanged. */
  async readRect<T extends HostData>(buffer: DeviceBuffer, into: T, options: RectOptions): Promise<T> {
    return await this.context.calls.readRect(this, buffer, into, options);
  }

  /** Maps a range as an array of `type`. Nothing is copied if the device shares its memory with the host. */
  async map<T extends ArrayBufferView>(
    buffer: DeviceBuffer,
    type: TypedArrayType<T>,
    options: MapOptions = {},
  ): Promise<Mapping<T>> {
    return await this.context.calls.map(this, buffer, type, options);
  }

  /** Commands that follow this one see what the host wrote. */
  unmap(mapping: Mapping, options: CommandOptions = {}): CommandEvent {
    return this.context.calls.unmap(this, mapping, options);
  }

  /** `data` is copied before this returns. */
  writeImage(image: Image, data: HostData, options: ImageTransferOptions = {}): CommandEvent {
    return this.context.calls.writeImage(this, image, data, options);
  }

  /** Returns a new array of `type`, with the pixels in their stored format. */
  async readImage<T extends ArrayBufferView>(
    image: Image,
    type: TypedArrayType<T>,
    options: ImageTransferOptions = {},
  ): Promise<T> {
    return await this.context.calls.readImage(this, image, type, options);
  }

  /** Like `map`, and ended by `unmap`. */
  async mapImage<T extends ArrayBufferView>(
    image: Image,
    type: TypedArrayType<T>,
    options: ImageMapOptions = {},
  ): Promise<ImageMapping<T>> {
    return await this.context.calls.mapImage(this, image, type, options);
  }

  /** `color` is red, green, blue and alpha. It is converted as `write_image` would convert it. */
  fillImage(image: Image, color: ArrayLike<number>, options: ImageRegionOptions = {}): CommandEvent {
    return this.context.calls.fillImage(this, image, color, options);
  }

  /** The images must have the same format, but may have different types. */
  copyImage(source: Image, destination: Image, options: ImageCopyOptions = {}): CommandEvent {
    return this.context.calls.copyImage(this, source, destination, options);
  }

  copyImageToBuffer(image: Image, buffer: DeviceBuffer, options: ImageBufferCopyOptions = {}): CommandEvent {
    return this.context.calls.copyImageToBuffer(this, image, buffer, options);
  }

  copyBufferToImage(buffer: DeviceBuffer, image: Image, options: ImageBufferCopyOptions = {}): CommandEvent {
    return this.context.calls.copyBufferToImage(this, buffer, image, options);
  }

  /** Ends after its `waitFor`, or without one after every earlier command. It fails if one of those does. */
  marker(options: CommandOptions = {}): CommandEvent {
    return this.context.calls.marker(this, options);
  }

  /** A marker that later commands wait for, even in an out-of-order queue. */
  barrier(options: CommandOptions = {}): CommandEvent {
    return this.context.calls.barrier(this, options);
  }

  /** Submits the ready commands to the device now. Otherwise that happens when the caller next yields. */
  flush(): void {
    this.context.calls.flush(this);
  }

  /** Waits for every command enqueued so far. */
  async finish(): Promise<void> {
    await this.context.calls.finish(this);
  }
}
