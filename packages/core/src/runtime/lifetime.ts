/**
 * Reference counting for device memory and the adapter's context. A public object holds one reference until it is
 * released or collected, and a pending command holds one until it ends. Nothing here may refer to a public object,
 * which would prevent its collection.
 */
import type { AdapterContext, Memory } from "../adapter.ts";
import type { MappedRange } from "../api/mapping.ts";
import type { Placement } from "../extensibility/placement.ts";
import type { InvalidRanges } from "../failures/invalid-memory.ts";
import { UnreportedFailures } from "../failures/unreported.ts";
import { type AddressRange, AddressSpace } from "./address-space.ts";

abstract class RefCounted {
  #referenceCount = 0;

  retain(): void {
    this.#referenceCount++;
  }

  release(): void {
    if (--this.#referenceCount === 0) this.destroy();
  }

  protected abstract destroy(): void;
}

export class Allocation extends RefCounted {
  readonly memory: Memory;
  readonly mapped: Set<MappedRange> = new Set();
  /** Absent while every byte is valid. */
  invalidRanges: InvalidRanges | undefined = undefined;
  readonly #live: Set<Memory>;
  readonly #addressSpace: AddressSpace;
  #addresses: AddressRange | undefined;

  constructor(memory: Memory, live: Set<Memory>, addressSpace: AddressSpace) {
    super();
    this.memory = memory;
    this.#live = live.add(memory);
    this.#addressSpace = addressSpace;
  }

  /** Its persistent address, or 0 until `reserveAddresses` has succeeded. */
  get address(): number {
    return this.#addresses?.start ?? 0;
  }

  /** Returns false if it has no addresses yet and no range of `size` bytes is free. */
  reserveAddresses(size: number): boolean {
    this.#addresses ??= this.#addressSpace.reserve(size);
    return this.#addresses !== undefined;
  }

  protected destroy(): void {
    if (this.#addresses) this.#addressSpace.release(this.#addresses);
    if (this.#live.delete(this.memory)) this.memory.free();
  }
}

/** An open adapter context. Closing it frees the remaining memory. */
export class Connection extends RefCounted {
  readonly backend: AdapterContext;
  readonly unreported: UnreportedFailures = new UnreportedFailures();
  isClosed = false;
  onClose: (() => void) | undefined = undefined;
  readonly #live = new Set<Memory>();
  readonly #addressSpace = new AddressSpace();
  readonly #adopted = new WeakMap<Memory, Allocation>();

  constructor(backend: AdapterContext) {
    super();
    this.backend = backend;
  }

  allocate(size: number, data: Uint8Array | undefined, placement?: Placement): Allocation {
    return new Allocation(this.backend.allocate(size, data, placement), this.#live, this.#addressSpace);
  }

  /** Buffers that wrap the same `memory` share one allocation, so that their overlaps are detected. */
  adopt(memory: Memory): Allocation {
    const existing = this.#live.has(memory) ? this.#adopted.get(memory) : undefined;
    const allocation = existing ?? new Allocation(memory, this.#live, this.#addressSpace);
    this.#adopted.set(memory, allocation);
    return allocation;
  }

  protected destroy(): void {
    this.isClosed = true;
    this.onClose?.();
    for (const memory of this.#live) memory.free();
    this.#live.clear();
    this.backend.close();
    this.unreported.printWarning();
  }
}

const owners = new FinalizationRegistry<RefCounted>((counted) => counted.release());

/** Retains `counted` until `removeOwner` is called or `owner` is collected. */
export function addOwner(owner: object, counted: Allocation | Connection): void {
  counted.retain();
  owners.register(owner, counted, owner);
}

export function removeOwner(owner: object, counted: Allocation | Connection): void {
  if (owners.unregister(owner)) counted.release();
}
