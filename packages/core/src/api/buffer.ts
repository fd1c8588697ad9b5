import type { Memory } from "../adapter.ts";
import type { HostData } from "../bytes.ts";
import { getDefaultPlacement, type Placement } from "../extensibility/placement.ts";
import type { BufferProperty } from "../extensibility/properties.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import type { Context } from "./context.ts";
import { Resource } from "./resource.ts";

/** The access that kernels have to a buffer. */
export type BufferAccess = "read-write" | "read-only" | "write-only";

/** The access that the host has through reads, writes and maps. Copies and fills are always allowed. */
export type HostAccess = BufferAccess | "none";

export interface BufferOptions {
  /** The initial contents, which are copied. */
  readonly data?: HostData;
  /** In bytes, for a buffer of zeros. */
  readonly size?: number;
  /** For backends: an existing allocation of the context's adapter, instead of `data` and `size`. */
  readonly memory?: Memory;
  readonly access?: BufferAccess;
  readonly hostAccess?: HostAccess;
  readonly properties?: readonly BufferProperty[];
}

export interface SubBufferOptions {
  readonly offset?: number;
  /** By default, the rest of the parent after `offset`. */
  readonly size?: number;
  /** By default the parent's. It may be more restrictive, but not less. */
  readonly access?: BufferAccess;
  /** By default the parent's. It may be more restrictive, but not less. */
  readonly hostAccess?: HostAccess;
}

interface BufferView {
  readonly offset: number;
  readonly size: number;
  readonly access: BufferAccess;
  readonly hostAccess: HostAccess;
  readonly parent?: DeviceBuffer;
  readonly placement?: Placement;
  readonly properties?: readonly BufferProperty[];
  readonly data?: HostData;
}

type FloatName = "half" | "float" | "double";

const floatNames: Readonly<Record<string, FloatName>> = {
  Float16Array: "half",
  Float32Array: "float",
  Float64Array: "double",
};

export class DeviceBuffer extends Resource {
  readonly kind = "buffer";
  readonly context: Context;
  readonly size: number;
  readonly access: BufferAccess;
  readonly hostAccess: HostAccess;
  /** The buffer that a sub-buffer is part of. */
  readonly parent: DeviceBuffer | undefined;
  /** A sub-buffer's byte offset in its parent; otherwise 0. */
  readonly offset: number;
  /** The properties that it was created with, in order. A sub-buffer has none. */
  readonly properties: readonly BufferProperty[];
  /** Where its storage is allocated. */
  readonly placement: Placement;
  /** @internal */
  readonly allocation: Allocation;
  /** @internal The type of the floats that it, or its parent, was created from. */
  readonly floatName: FloatName | undefined;

  constructor(context: Context, allocation: Allocation, view: BufferView) {
    super();
    this.context = context;
    this.size = view.size;
    this.access = view.access;
    this.hostAccess = view.hostAccess;
    this.parent = view.parent;
    this.offset = view.offset;
    this.properties = [...(view.properties ?? [])];
    this.placement = view.parent?.placement ?? view.placement ?? getDefaultPlacement(context.device);
    this.allocation = allocation;
    this.floatName = view.data ? floatNames[view.data.constructor.name] : view.parent?.floatName;
  }

  /** Creates a sub-buffer, which shares this buffer's storage and keeps it allocated. */
  subBuffer(options: SubBufferOptions): DeviceBuffer {
    return this.context.calls.createSubBuffer(this, options);
  }
}
