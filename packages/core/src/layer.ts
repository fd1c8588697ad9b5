/** A call goes from the public objects through the context's layers to its adapter. */

import type { CompileOptions, DeviceLimits } from "./adapter.ts";
import type { BufferOptions, DeviceBuffer, SubBufferOptions } from "./api/buffer.ts";
import type { Context } from "./api/context.ts";
import type { CommandEvent } from "./api/event.ts";
import type { Kernel } from "./api/kernel.ts";
import type { MapOptions, Mapping } from "./api/mapping.ts";
import type { BuildOptions, Program } from "./api/program.ts";
import type {
  CommandOptions,
  CopyOptions,
  LaunchOptions,
  Queue,
  QueueOptions,
  RangeOptions,
  TypedArrayType,
  WriteOptions,
} from "./api/queue.ts";
import type { FillRectOptions, RectOptions } from "./api/rect.ts";
import type { Resource } from "./api/resource.ts";
import type { KernelArgument } from "./arguments/kinds.ts";
import type { HostData } from "./bytes.ts";
import type { ReplayOptions } from "./extensibility/prepared.ts";
import type { CommandSequence } from "./extensibility/sequence.ts";
import type { ImageCalls } from "./images/calls.ts";
import type { SyncCalls } from "./runtime/sync-calls.ts";
import type { WorkGroupInfo } from "./work-group-info.ts";

/** All the calls of one context. */
export interface Calls extends SyncCalls, ImageCalls {
  buildProgram(source: string, options: BuildOptions): Promise<Program>;
  buildProgramSync(source: string, options: BuildOptions): Program;
  createKernel(program: Program, name: string): Kernel;
  compileKernel(kernel: Kernel, options?: CompileOptions): Promise<void>;
  workGroupInfo(kernel: Kernel, args: readonly (KernelArgument | undefined)[]): WorkGroupInfo;
  createBuffer(options: BufferOptions): DeviceBuffer;
  createSubBuffer(parent: DeviceBuffer, options: SubBufferOptions): DeviceBuffer;
  createQueue(options: QueueOptions): Queue;
  launch(queue: Queue, kernel: Kernel, options: LaunchOptions): CommandEvent;
  write(queue: Queue, buffer: DeviceBuffer, data: HostData, options: WriteOptions): CommandEvent;
  fill(queue: Queue, buffer: DeviceBuffer, pattern: HostData, options: RangeOptions): CommandEvent;
  copy(queue: Queue, source: DeviceBuffer, destination: DeviceBuffer, options: CopyOptions): CommandEvent;
  discard(queue: Queue, buffer: DeviceBuffer, options: CommandOptions): CommandEvent;
  read<T extends ArrayBufferView>(
    queue: Queue,
    buffer: DeviceBuffer,
    type: TypedArrayType<T>,
    options: RangeOptions,
  ): Promise<T>;
  /** Each command of `sequence` passed through the layers once before, as a call on a queue that is `recording`. */
  replay(queue: Queue, sequence: CommandSequence, options: ReplayOptions): CommandEvent;
  writeRect(queue: Queue, buffer: DeviceBuffer, data: HostData, options: RectOptions): CommandEvent;
  fillRect(queue: Queue, buffer: DeviceBuffer, pattern: HostData, options: FillRectOptions): CommandEvent;
  copyRect(queue: Queue, source: DeviceBuffer, destination: DeviceBuffer, options: RectOptions): CommandEvent;
  readRect<T extends HostData>(queue: Queue, buffer: DeviceBuffer, into: T, options: RectOptions): Promise<T>;
  map<T extends ArrayBufferView>(
    queue: Queue,
    buffer: DeviceBuffer,
    type: TypedArrayType<T>,
    options: MapOptions,
  ): Promise<Mapping<T>>;
  unmap(queue: Queue, mapping: Mapping, options: CommandOptions): CommandEvent;
  /** Called once for each object that the user releases, and never for one that is only garbage-collected. */
  release(resource: Resource): void;
}

export interface Layer {
  /** Returns the calls that this layer handles in `context`. A handler forwards a call to `next`. */
  intercept(next: Calls, context: Context): Partial<Calls>;
  /** Returns the limits that the context reports and enforces. None may exceed `limits`. */
  lowerLimits?(limits: DeviceLimits): DeviceLimits;
}

/** The first layer receives a call first. A layer adds no overhead to a call that it does not handle. */
export function composeLayers(layers: readonly Layer[], bottom: Calls, context: Context): Calls {
  let calls = bottom;
  for (const layer of layers.toReversed()) calls = { ...calls, ...layer.intercept(calls, context) };
  return calls;
}
