import { alignUp } from "@ndrange/compiler";
import { NDRangeError } from "@ndrange/core";
import { type CheckedResource, createGpuError } from "./checked.ts";
import { captureErrors } from "./error-scopes.ts";
import { BufferUsage, generalUsage } from "./flags.ts";

const ringSize = 256 * 1024;

/** The commands of one submission. They complete or fail together. */
class Batch {
  readonly encoder: GPUCommandEncoder;
  readonly pendingResources = new Set<CheckedResource<unknown>>();
  readonly retired: GPUBuffer[] = [];
  /** The results of its error scopes. */
  readonly errorMessages: Promise<string | undefined>[] = [];
  readonly ended: Promise<void>;
  end!: (outcome: Promise<void>) => void;

  constructor(encoder: GPUCommandEncoder) {
    this.encoder = encoder;
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
    // Avoids an unhandled rejection: a batch may hold only the first part of a command, and have no waiter.
    this.ended.catch(() => {});
  }
}

/** Batches commands, and submits them when the caller yields or the ring buffer is full. */
export class Recorder {
  readonly device: GPUDevice;
  /** A ring buffer for launch arguments and small uploads. Each batch uploads its range just before it is submitted. */
  readonly ring: GPUBuffer;
  readonly ringBytes: Uint8Array<ArrayBuffer> = new Uint8Array(ringSize);
  readonly ringWords: Int32Array = new Int32Array(this.ringBytes.buffer);
  /** Identifies the batch that is being recorded. */
  serial = 0;
  /** Applies to the passes that begin while it is set. */
  timestampWrites: GPUComputePassTimestampWrites | undefined;
  /** Resolves if the device is lost. */
  readonly lost: Promise<NDRangeError>;
  private readonly slotAlignment: number;
  /** The number of long launches since the caller last yielded. */
  private longLaunchCount = 0;
  private ringStart = 0;
  private ringEnd = 0;
  private lastSlotSize = 0;
  private batch: Batch | undefined;
  private pass: GPUComputePassEncoder | undefined;
  private pipeline: GPUComputePipeline | undefined;
  private bindings: GPUBindGroup | undefined;
  private boundSlot = 0;
  private loss: NDRangeError | undefined;

  constructor(device: GPUDevice) {
    this.device = device;
    const usage = generalUsage | BufferUsage.uniform;
    // If this allocation fails, so does each batch that uses it.
    this.ring = captureErrors(device, () => device.createBuffer({ size: ringSize, usage })).value;
    this.slotAlignment = device.limits.minUniformBufferOffsetAlignment;
    this.lost = device.lost.then(({ message }) => {
      const advice = "Its buffers are gone; create a new context.";
      this.loss = new NDRangeError("DEVICE_LOST", `The GPU was lost: ${message.trim()} ${advice}`);
      return this.loss;
    });
  }

  /** Settles when all the recorded commands have ended. */
  get ended(): Promise<void> {
    return this.openBatch().ended;
  }

  /** Runs `action`, which calls the device or its queue. An error that it generates fails the current batch. */
  runChecked<T>(action: () => T): T {
    const batch = this.openBatch();
    const { value, errorMessage } = captureErrors(this.device, action);
    batch.errorMessages.push(errorMessage);
    return value;
  }

  /** Call before recording a command that uses `object`. It may submit the current batch. */
  requireResource(object: CheckedResource<unknown>): void {
    if (object.failure) throw object.failure;
    if (!object.pending) return;
    if (object.isLikelyToFail) this.submit();
    object.isLikelyToFail = false;
    this.openBatch().pendingResources.add(object);
  }

  /**
   * Call before recording a long launch. It submits consecutive ones in exponentially growing batches, so that the GPU
   * works while the rest are recorded.
   */
  submitEarly(): void {
    const count = this.longLaunchCount++;
    if (count > 0 && Math.log2(count) % 2 === 0) this.submit();
  }

  /**
   * Returns the offset of `size` bytes of the ring buffer. It may submit, and a later batch may then overwrite earlier
   * reservations. So a command that needs two passes the size of its second as `nextSize`.
   */
  reserve(size: number, nextSize = 0): number {
    if (alignUp(this.ringEnd + size, this.slotAlignment) + nextSize > ringSize) {
      const pendingResources = [...(this.batch?.pendingResources ?? [])];
      this.submit();
      for (const object of pendingResources) this.openBatch().pendingResources.add(object);
      this.ringStart = this.ringEnd = 0;
    }
    this.openBatch();
    const offset = this.ringEnd;
    this.ringEnd = alignUp(offset + size, this.slotAlignment);
    this.lastSlotSize = size;
    return offset;
  }

  /** Ends any compute pass, and returns the command encoder. */
  getCopyEncoder(): GPUCommandEncoder {
    this.endPass();
    return this.openBatch().encoder;
  }

  /** `slot` is the latest reservation, which holds the dispatch's arguments. */
  dispatch(pipeline: GPUComputePipeline, bindings: GPUBindGroup, slot: number, x: number, y: number, z: number): void {
    this.pass ??= this.openBatch().encoder.beginComputePass(
      this.timestampWrites && { timestampWrites: this.timestampWrites },
    );
    // For a launch that spans several passes, only the first writes the start timestamp.
    if (this.timestampWrites) this.timestampWrites.beginningOfPassWriteIndex = undefined;
    if (pipeline !== this.pipeline) this.pass.setPipeline(pipeline);
    this.pipeline = pipeline;
    // In Dawn this call costs more than the dispatch. Its overload for a typed array is slower still.
    if (bindings !== this.bindings || !this.matchesBoundSlot(slot)) {
      this.pass.setBindGroup(0, bindings, [slot]);
      [this.bindings, this.boundSlot] = [bindings, slot];
    }
    this.pass.dispatchWorkgroups(x, y, z);
  }

  /** Destroys a buffer once the commands that may use it have been submitted. */
  retire(buffer: GPUBuffer): void {
    if (this.batch) this.batch.retired.push(buffer);
    else buffer.destroy();
  }

  submit(): void {
    const { batch, device } = this;
    if (!batch) return;
    this.endPass();
    const size = this.ringEnd - this.ringStart;
    this.runChecked(() => {
      if (size > 0) device.queue.writeBuffer(this.ring, this.ringStart, this.ringBytes, this.ringStart, size);
      device.queue.submit([batch.encoder.finish()]);
    });
    this.ringStart = this.ringEnd;
    for (const buffer of batch.retired) buffer.destroy();
    this.batch = undefined;
    this.serial++;
    batch.end(this.waitForBatch(batch));
  }

  private matchesBoundSlot(slot: number): boolean {
    const { ringWords, boundSlot, lastSlotSize } = this;
    for (let offset = 0; offset < lastSlotSize; offset += 4)
      if (ringWords[(slot + offset) / 4] !== ringWords[(boundSlot + offset) / 4]) return false;
    return true;
  }

  private async waitForBatch({ pendingResources, errorMessages }: Batch): Promise<void> {
    const finished = this.device.queue.onSubmittedWorkDone().catch((error: Error) => error);
    const [messages, interruption] = await Promise.all([Promise.all(errorMessages), finished]);
    if (this.loss) throw this.loss;
    const reason = messages.find((message) => message !== undefined) ?? interruption?.message;
    if (reason === undefined) return;
    await Promise.all([...pendingResources].map(({ settled }) => settled));
    throw [...pendingResources].find(({ failure }) => failure)?.failure ?? createGpuError(reason);
  }

  private openBatch(): Batch {
    if (this.batch) return this.batch;
    if (this.loss) throw this.loss;
    this.batch = new Batch(this.device.createCommandEncoder());
    queueMicrotask(() => {
      this.longLaunchCount = 0;
      this.submit();
    });
    return this.batch;
  }

  private endPass(): void {
    this.pass?.end();
    this.pass = this.pipeline = this.bindings = undefined;
  }
}
