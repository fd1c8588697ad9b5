import type { OpenclDevice } from "../device.ts";
import type { Handle } from "../driver/api.ts";
import type { DeviceMemory } from "../memory/device-memory.ts";
import type { PinnedArena } from "../memory/pinned-memory.ts";
import { Transfers } from "../memory/transfers.ts";
import type { Stream } from "../queue/stream.ts";
import { StatusWords, statusWordsSize } from "./status-words.ts";

/** What the launches of one context share. Each buffer is allocated at its first use. */
export class LaunchResources {
  readonly device: OpenclDevice;
  readonly context: Handle;
  readonly stream: Stream;
  readonly transfers: Transfers;
  isClosed = false;
  private readonly pinned: PinnedArena;
  /** The pending releases of the driver's objects. */
  private readonly releases = new Set<() => void>();
  private readonly finalizer = new FinalizationRegistry<() => void>((release) => this.scheduleRelease(release));
  private statusWords: StatusWords | undefined;
  private emptyMemory: DeviceMemory | undefined;
  private spillMemory: DeviceMemory | undefined;

  constructor(device: OpenclDevice, context: Handle, stream: Stream, pinned: PinnedArena) {
    this.device = device;
    this.context = context;
    this.stream = stream;
    this.pinned = pinned;
    this.transfers = new Transfers(stream, context, pinned);
    stream.enqueueEpilogue = () => this.statusWords?.enqueueReadBack();
  }

  getStatusWords(): StatusWords {
    this.statusWords ??= new StatusWords(
      this.stream,
      this.transfers.allocate(statusWordsSize),
      this.pinned.statusMirror,
    );
    return this.statusWords;
  }

  /** What a null pointer is bound to. */
  getEmptyMemory(): DeviceMemory {
    this.emptyMemory ??= this.transfers.allocate(0);
    return this.emptyMemory;
  }

  /** Launches run one at a time, so they all use one buffer for their spilled arrays. */
  getSpillMemory(size: number): DeviceMemory {
    if (this.spillMemory && this.spillMemory.size >= size) return this.spillMemory;
    const larger = this.transfers.allocate(size);
    this.spillMemory?.free();
    this.spillMemory = larger;
    return larger;
  }

  /** Calls `release` once `owner` has been collected, or the context has been closed. */
  releaseWith(owner: object, release: () => void): void {
    this.releases.add(release);
    if (this.isClosed) this.scheduleRelease(release);
    else this.finalizer.register(owner, release);
  }

  close(): void {
    this.isClosed = true;
    for (const release of this.releases) this.scheduleRelease(release);
    for (const memory of [this.statusWords?.memory, this.emptyMemory, this.spillMemory]) memory?.free();
  }

  private scheduleRelease(release: () => void): void {
    if (this.releases.delete(release)) this.stream.releaseLater(release);
  }
}
