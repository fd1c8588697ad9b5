/** WebGPU's interfaces, for objects that live in a `GpuProcess`. A call returns at once, with the id of its result. */
import { mapModeRead } from "../../device/flags.ts";
import type { GpuProcess, Resolution } from "./connection.ts";
import type { ObjectReference } from "./protocol.ts";

type BufferData = ArrayBufferLike | ArrayBufferView;
type Attributes = Readonly<Record<string, unknown>>;
type ProxyClass = new (host: GpuProcess, id: number, attributes: Attributes) => RemoteObject;

const collector = new FinalizationRegistry<{ host: GpuProcess; id: number }>(({ host, id }) => {
  host.errorHandlers.delete(id);
  host.enqueue({ kind: "release", id });
});

/** An object with no methods, and the base of the others. */
class RemoteObject implements ObjectReference {
  readonly remoteId: number;
  readonly label: unknown;
  protected readonly host: GpuProcess;

  constructor(host: GpuProcess, id: number, { label = "" }: Attributes) {
    this.host = host;
    this.remoteId = id;
    this.label = label;
    collector.register(this, { host, id });
  }

  /** Defines methods that forward their arguments: those that return nothing, and those that return a new object. */
  protected static defineMethods(
    prototype: RemoteObject,
    members: readonly string[],
    resultClasses: Readonly<Record<string, ProxyClass>> = {},
  ): void {
    for (const member of [...members, ...Object.keys(resultClasses)]) {
      const resultClass = resultClasses[member];
      Reflect.set(prototype, member, function (this: RemoteObject, ...args: unknown[]) {
        return resultClass ? this.createObject(resultClass, member, args) : this.callMethod(member, args);
      });
    }
  }

  protected callMethod(member: string, args: readonly unknown[], resultId?: number): void {
    this.host.enqueue({ kind: "call", id: this.remoteId, member, args: args.map(encodeArgument), resultId });
  }

  /** The new object takes its attributes from its descriptor. */
  protected createObject(resultClass: ProxyClass, member: string, args: readonly unknown[]): RemoteObject {
    const id = this.host.allocateId();
    this.callMethod(member, args, id);
    return new resultClass(this.host, id, Object(args[0]));
  }

  protected awaitMember(member: string, args: readonly unknown[], keepsThreadAlive = true): Promise<Resolution> {
    const resultId = this.host.allocateId();
    this.host.enqueue({ kind: "await", id: this.remoteId, member, args: args.map(encodeArgument), resultId });
    return this.host.waitForReply(resultId, keepsThreadAlive);
  }

  protected async awaitObject(resultClass: ProxyClass, member: string, descriptor: unknown): Promise<unknown> {
    const resolution = await this.awaitMember(member, [descriptor]);
    const attributes = parseResult(resolution) as Attributes | null;
    return attributes && new resultClass(this.host, resolution.id, attributes);
  }
}

const parseResult = ({ json }: Resolution): unknown => json && JSON.parse(json);

/** A deep copy, since the caller may change `value` before the request is sent. */
function encodeArgument(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof RemoteObject) return { remoteId: value.remoteId } satisfies ObjectReference;
  if (value instanceof Uint32Array) return value.slice();
  if (ArrayBuffer.isView(value) || "byteLength" in value) return new Uint8Array(getBytes(value as ArrayBuffer));
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, encodeArgument);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, encodeArgument(member)]));
}

function getBytes(data: BufferData): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

/** `offset` and `size` count the elements of a typed array, and otherwise bytes. */
function getSubrange(data: BufferData, offset = 0, size?: number): Uint8Array {
  const bytes = getBytes(data);
  const elementSize = "BYTES_PER_ELEMENT" in data ? Number(data.BYTES_PER_ELEMENT) : 1;
  const end = size === undefined ? bytes.length : (offset + size) * elementSize;
  if (offset * elementSize <= end && end <= bytes.length) return bytes.subarray(offset * elementSize, end);
  throw new DOMException(`offset ${offset} and size ${size} exceed the data's ${bytes.length} bytes`, "OperationError");
}

/** A copy of a mapped range. The `views` of a writable one are sent back by `unmap`. */
interface Mapping {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly isWritable: boolean;
  readonly views: Map<ArrayBuffer, number>;
}

class RemoteBuffer extends RemoteObject {
  readonly size: number;
  readonly usage: unknown;
  private mapping: Mapping | undefined;
  private pendingMap: Promise<Resolution> | undefined;

  constructor(host: GpuProcess, id: number, descriptor: Attributes) {
    super(host, id, descriptor);
    this.size = Number(descriptor.size);
    this.usage = descriptor.usage;
    if (!descriptor.mappedAtCreation) return;
    this.mapping = { offset: 0, bytes: new Uint8Array(this.size), isWritable: true, views: new Map() };
  }

  get mapState(): GPUBufferMapState {
    if (this.mapping) return "mapped";
    return this.pendingMap ? "pending" : "unmapped";
  }

  async mapAsync(mode: number, offset = 0, size = this.size - offset): Promise<void> {
    if (this.pendingMap) throw new DOMException("mapAsync: a mapping is already pending", "OperationError");
    const request = this.awaitMember("mapAsync", [mode, offset, size]);
    this.pendingMap = request;
    try {
      const { bytes } = await request;
      if (!bytes || this.pendingMap !== request) throw new DOMException("mapAsync: it was unmapped", "AbortError");
      this.mapping = { offset, bytes, isWritable: mode !== mapModeRead, views: new Map() };
    } finally {
      if (this.pendingMap === request) this.pendingMap = undefined;
    }
  }

  getMappedRange(offset = 0, size = this.size - offset): ArrayBuffer {
    const { mapping } = this;
    if (!mapping || offset < mapping.offset) {
      throw new DOMException(`getMappedRange: offset ${offset} is not mapped`, "OperationError");
    }
    const { buffer } = new Uint8Array(getSubrange(mapping.bytes, offset - mapping.offset, size));
    mapping.views.set(buffer, offset - mapping.offset);
    return buffer;
  }

  unmap(): void {
    this.endMapping();
    this.callMethod("unmap", []);
  }

  destroy(): void {
    this.endMapping();
    this.callMethod("destroy", []);
  }

  private endMapping(): void {
    for (const [view, offset] of this.mapping?.views ?? []) {
      const bytes = new Uint8Array(view.transfer());
      if (this.mapping?.isWritable) this.host.enqueue({ kind: "writeMapped", id: this.remoteId, offset, bytes });
    }
    this.mapping = this.pendingMap = undefined;
  }
}

class RemoteTexture extends RemoteObject {
  constructor(host: GpuProcess, id: number, descriptor: Attributes) {
    super(host, id, descriptor);
    const { size, format, usage, dimension = "2d", mipLevelCount = 1, sampleCount = 1 } = descriptor;
    const extent = Object(size);
    const sizes = Symbol.iterator in extent ? extent : [extent.width, extent.height, extent.depthOrArrayLayers];
    const [width, height = 1, depthOrArrayLayers = 1] = sizes;
    Object.assign(this, { width, height, depthOrArrayLayers, format, usage, dimension, mipLevelCount, sampleCount });
  }

  static {
    RemoteObject.defineMethods(RemoteTexture.prototype, ["destroy"], { createView: RemoteObject });
  }
}

class RemoteQuerySet extends RemoteObject {
  constructor(host: GpuProcess, id: number, descriptor: Attributes) {
    super(host, id, descriptor);
    Object.assign(this, { type: descriptor.type, count: descriptor.count });
  }

  static {
    RemoteObject.defineMethods(RemoteQuerySet.prototype, ["destroy"]);
  }
}

class RemoteShaderModule extends RemoteObject {
  getCompilationInfo(): Promise<unknown> {
    return this.awaitMember("getCompilationInfo", []).then(parseResult);
  }
}

class RemotePipeline extends RemoteObject {
  static {
    RemoteObject.defineMethods(RemotePipeline.prototype, [], { getBindGroupLayout: RemoteObject });
  }
}

const encoderMethods = `
  pushDebugGroup popDebugGroup insertDebugMarker
  clearBuffer copyBufferToBuffer copyBufferToTexture copyTextureToBuffer copyTextureToTexture resolveQuerySet
  setPipeline setBindGroup dispatchWorkgroups dispatchWorkgroupsIndirect end
  setIndexBuffer setVertexBuffer draw drawIndexed drawIndirect drawIndexedIndirect executeBundles
  setViewport setScissorRect setBlendConstant setStencilReference beginOcclusionQuery endOcclusionQuery`;

/** An encoder of commands, of a pass or of a render bundle. */
class RemoteEncoder extends RemoteObject {
  setImmediates(offset: number, data: BufferData, dataOffset?: number, size?: number): void {
    this.callMethod("setImmediates", [offset, getSubrange(data, dataOffset, size)]);
  }

  static {
    RemoteObject.defineMethods(RemoteEncoder.prototype, encoderMethods.trim().split(/\s+/), {
      beginComputePass: RemoteEncoder,
      beginRenderPass: RemoteEncoder,
      finish: RemoteObject,
    });
  }
}

class RemoteQueue extends RemoteObject {
  submit(commandBuffers: Iterable<unknown>): void {
    this.callMethod("submit", [commandBuffers]);
    this.host.flush();
  }

  writeBuffer(buffer: unknown, offset: number, data: BufferData, start?: number, size?: number): void {
    this.callMethod("writeBuffer", [buffer, offset, getSubrange(data, start, size)]);
  }

  async onSubmittedWorkDone(): Promise<void> {
    await this.awaitMember("onSubmittedWorkDone", []);
  }

  static {
    RemoteObject.defineMethods(RemoteQueue.prototype, ["writeTexture"]);
  }
}

/** The attributes that an adapter and a device share. */
class RemoteCapabilities extends RemoteObject {
  constructor(host: GpuProcess, id: number, attributes: Attributes) {
    super(host, id, attributes);
    Object.assign(this, attributes, { features: new Set(attributes.features as string[]) });
  }
}

class RemoteDevice extends RemoteCapabilities {
  readonly queue = this.createObject(RemoteQueue, "queue", []);
  readonly lost = this.awaitMember("lost", [], false).then(parseResult, ({ message }: Error) => ({
    reason: "unknown",
    message,
  }));

  constructor(host: GpuProcess, id: number, attributes: Attributes) {
    super(host, id, attributes);
    const events = new EventTarget();
    Object.assign(this, {
      addEventListener: events.addEventListener.bind(events),
      removeEventListener: events.removeEventListener.bind(events),
    });
    host.errorHandlers.set(id, createErrorDispatcher(events, new WeakRef(this)));
  }

  popErrorScope(): Promise<unknown> {
    return this.awaitMember("popErrorScope", []).then(parseResult);
  }

  createComputePipelineAsync(descriptor: unknown): Promise<unknown> {
    return this.awaitObject(RemotePipeline, "createComputePipelineAsync", descriptor);
  }

  createRenderPipelineAsync(descriptor: unknown): Promise<unknown> {
    return this.awaitObject(RemotePipeline, "createRenderPipelineAsync", descriptor);
  }

  static {
    RemoteObject.defineMethods(RemoteDevice.prototype, ["pushErrorScope", "destroy"], {
      createBindGroup: RemoteObject,
      createBindGroupLayout: RemoteObject,
      createBuffer: RemoteBuffer,
      createCommandEncoder: RemoteEncoder,
      createComputePipeline: RemotePipeline,
      createPipelineLayout: RemoteObject,
      createQuerySet: RemoteQuerySet,
      createRenderBundleEncoder: RemoteEncoder,
      createRenderPipeline: RemotePipeline,
      createSampler: RemoteObject,
      createShaderModule: RemoteShaderModule,
      createTexture: RemoteTexture,
    });
  }
}

/** It holds `device` weakly, so that an unused device is collected. */
function createErrorDispatcher(events: EventTarget, device: WeakRef<object>): (message: string) => void {
  return (message) => {
    const event = Object.assign(new Event("uncapturederror"), { error: { message } });
    events.dispatchEvent(event);
    (device.deref() as GPUDevice | undefined)?.onuncapturederror?.(event as GPUUncapturedErrorEvent);
  };
}

class RemoteAdapter extends RemoteCapabilities {
  requestDevice(descriptor: unknown): Promise<unknown> {
    return this.awaitObject(RemoteDevice, "requestDevice", descriptor);
  }
}

class RemoteGpu extends RemoteObject {
  requestAdapter(options: unknown): Promise<unknown> {
    return this.awaitObject(RemoteAdapter, "requestAdapter", options);
  }
}

/** Call it once for each `host`, and keep the result for the lifetime of `host`. */
export function createGpuProxy(host: GpuProcess): Pick<GPU, "requestAdapter"> {
  return new RemoteGpu(host, 0, {}) as Pick<GPU, "requestAdapter">;
}
