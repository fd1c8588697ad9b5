import { getByteView, type LaunchTimer } from "@ndrange/core";
import { GpuMemory } from "../memory/gpu-memory.ts";
import type { Transfers } from "../memory/transfers.ts";
import { CheckedResource, createGpuError } from "./checked.ts";
import { BufferUsage } from "./flags.ts";
import type { Recorder } from "./recorder.ts";

const pairSize = 16;
const nanosecondsPerMillisecond = 1e6;

/** Times launches: by the GPU's clock where it has one, else by the host's. */
export class Timestamps {
  private readonly recorder: Recorder;
  private readonly transfers: Transfers;
  /**
   * Metal allows a process 32 query sets, so all launches share one. It is created with the context, so that a failure
   * is known before a launch depends on it.
   */
  private readonly querySet: CheckedResource<GPUQuerySet> | undefined;
  private resolved: GpuMemory | undefined;

  constructor(recorder: Recorder, transfers: Transfers) {
    const { device } = recorder;
    this.recorder = recorder;
    this.transfers = transfers;
    const create = (): GPUQuerySet => device.createQuerySet({ type: "timestamp", count: 2 });
    if (device.features.has("timestamp-query"))
      this.querySet = new CheckedResource(device, false, create, createGpuError);
  }

  /** `record` records a launch, and returns the promise of its outcome. */
  async timeLaunch(timer: LaunchTimer, record: () => Promise<void>): Promise<void> {
    const { recorder } = this;
    // Earlier commands must not share its pass.
    recorder.submit();
    const querySet = this.querySet?.failure ? undefined : this.querySet?.value;
    recorder.timestampWrites = querySet && { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
    let outcome: Promise<void>;
    try {
      outcome = record();
    } finally {
      recorder.timestampWrites = undefined;
    }
    const { ended } = recorder;
    timer.start();
    // A launch does not fail because its measurement does.
    const duration = querySet && this.readDuration(querySet).catch(() => undefined);
    recorder.submit();
    const stopTimer = async (): Promise<void> => {
      timer.stop();
      if (duration) timer.stop(await duration);
    };
    await Promise.all([ended.then(stopTimer), outcome]);
  }

  close(): void {
    this.querySet?.value.destroy();
    this.resolved?.free();
  }

  /**
   * WebGPU allows the counter to be reset, which yields a negative duration. Returns undefined then, so the host's time
   * is used.
   */
  private async readDuration(querySet: GPUQuerySet): Promise<number | undefined> {
    const { recorder } = this;
    this.resolved ??= new GpuMemory(recorder, pairSize, { usage: BufferUsage.queryResolve | BufferUsage.copySource });
    recorder.getCopyEncoder().resolveQuerySet(querySet, 0, 2, this.resolved.buffer, 0);
    const times = new BigUint64Array(2);
    await this.transfers.read(this.resolved, 0, getByteView(times));
    const [start = 0n, end = 0n] = times;
    return end >= start ? Number(end - start) / nanosecondsPerMillisecond : undefined;
  }
}
