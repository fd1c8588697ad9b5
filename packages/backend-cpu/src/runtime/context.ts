import { alignUp, type CompiledKernel, printBufferSize, slotOffsets } from "@ndrange/compiler";
import {
  type AdapterContext,
  type Command,
  executeTransfer,
  type HostStorage,
  type InstructionSet,
  type LaunchCommand,
  NDRangeError,
  type OpenOptions,
  type Placement,
  type PointerBinding,
  runAfter,
} from "@ndrange/core";
import { control, controlAddress, stops } from "../memory-map.ts";
import { tileCountsSize } from "../pipeline/generate.ts";
import { allocateInChannel } from "./channels.ts";
import { Heap, Segment } from "./heap.ts";
import { InlinePolicy, smallWork } from "./inline-policy.ts";
import { createTiering } from "./instruction-sets.ts";
import { type Caller, type Executor, type Job, runOnCallingThread, stopIndex } from "./job.ts";
import { CpuKernel, type LaunchPlan } from "./kernel.ts";
import { WorkerPool } from "./pool.ts";
import { SlicingExecutor } from "./slicing.ts";
import type { Tiering } from "./tiering.ts";
import { type CpuMemory, createHostStorage, getAddress } from "./transfers.ts";

/** Allocating a buffer this large starts the workers, since large launches are likely to follow. */
const largeBuffer = 2 ** 20;
/** A launch with a higher bound may run for many minutes, so it counts as unbounded. */
const maximumBoundedWork = 2 ** 44;
/** From this size, the page faults that huge pages save outweigh loading the FFI to request them. */
const hugeBuffer = 2 ** 24;
const maximumTiles = 2 ** 31 - 1;
const ranNativeCodeIndex = controlAddress / 4 + control.ranNativeCode;

export class CpuContext implements AdapterContext {
  readonly ordered = false;
  readonly offloadsBuilds = true;
  private readonly heap: Heap;
  private readonly storage: HostStorage;
  private readonly executor: Executor;
  private readonly inlinePolicy: InlinePolicy;
  /** Absent if the context runs only WebAssembly. */
  private readonly tiering: Tiering | undefined;
  /** Holds the running job's launch block and scratch memory. */
  private workspace = new Segment(0);
  /** Settles when the last job that was handed to the executor has ended. */
  private lastJob: Promise<void> = Promise.resolve();
  private pendingJobs = 0;
  /** The bound on the instructions of the executor's job, or 0 if it has none. */
  private runningWork = 0;
  /** A launch with a higher bound is aborted. */
  private workLimit = Infinity;
  private readonly specialize: OpenOptions["specialise"];

  constructor(threads: number, sharedMemory: boolean, options: OpenOptions) {
    this.specialize = options.specialise;
    this.heap = new Heap(sharedMemory);
    this.storage = createHostStorage(this.heap);
    this.tiering = createTiering(this.heap.memory, options);
    const linkage = this.tiering?.tier.linkage;
    this.executor = sharedMemory ? new WorkerPool(this.heap, threads, linkage) : new SlicingExecutor(this.heap);
    this.inlinePolicy = new InlinePolicy(this.executor, options.specialise !== "always");
  }

  get instructionSet(): InstructionSet {
    return this.tiering?.instructionSet ?? "wasm";
  }

  allocate(size: number, data?: Uint8Array, placement?: Placement): CpuMemory {
    if (size >= largeBuffer) this.executor.warmUp();
    if (size >= hugeBuffer) this.tiering?.tier.requestHugePages();
    if (placement?.channel !== undefined) return allocateInChannel(this.heap, placement.channel, size, data);
    const block = this.heap.allocate(size, data);
    const { address } = block;
    return {
      size,
      address,
      free: () => this.heap.release(block),
      // Growth leaves a view of shared memory valid, but detaches any other.
      view: (offset, length) =>
        this.heap.bytes.buffer instanceof ArrayBuffer
          ? undefined
          : new Uint8Array(this.heap.bytes.buffer, address + offset, length),
    };
  }

  allocatePrintBuffer(): CpuMemory {
    return { size: printBufferSize, address: this.heap.reservePrintBuffer(), free() {} };
  }

  createKernel(kernel: CompiledKernel): CpuKernel {
    return new CpuKernel(this.heap, kernel, this.specialize, this.tiering, this.executor.threads);
  }

  execute(command: Command): Promise<void> | undefined {
    if (command.kind === "launch") return this.launch(command);
    executeTransfer(this.storage, command);
    return undefined;
  }

  abortUnboundedLaunches(): void {
    this.workLimit = maximumBoundedWork;
    if (this.runningWork > this.workLimit) this.abortJob();
  }

  close(): void {
    this.executor.close();
    this.tiering?.tier.close();
    this.heap.close();
  }

  private launch(command: LaunchCommand): Promise<void> | undefined {
    const plan = (command.kernel as CpuKernel).getPlan(command);
    const { inlinePolicy } = this;
    const { work } = plan;
    const { program } = plan.variant;
    if (work > smallWork) this.executor.warmUp();
    if (this.pendingJobs === 0) {
      if (inlinePolicy.isSmall(work) && !this.tiering?.mustWait(program)) return void this.runInline(command, plan);
      if (inlinePolicy.isFasterInline(program, work)) return void this.measureInline(command, plan);
    }

    const start = (): Promise<void> => this.offload(command, plan);
    const running = this.pendingJobs++ > 0 ? runAfter(this.lastJob, command.signal, start) : start();
    const ended = running.finally(() => this.pendingJobs--);
    // An aborted launch may end before the one ahead of it.
    this.lastJob = Promise.allSettled([this.lastJob, ended]).then(() => {});
    return ended;
  }

  private measureInline(command: LaunchCommand, plan: LaunchPlan): void {
    const start = performance.now();
    this.runInline(command, plan);
    this.inlinePolicy.recordInline(plan.variant.program, plan.work, performance.now() - start);
  }

  private runInline(command: LaunchCommand, plan: LaunchPlan): void {
    try {
      const job = this.stage(command, plan);
      const native = this.tiering?.selectForCallingThread(job.program, plan.work);
      this.recordInstructionSet(command, native !== undefined);
      command.timer?.start();
      const outcome = runOnCallingThread(this.heap, job, native);
      if (outcome !== 0) throw job.program.createError(outcome, undefined);
    } finally {
      this.heap.unpinSegments();
    }
  }

  private async offload(command: LaunchCommand, plan: LaunchPlan): Promise<void> {
    const { tiering, executor } = this;
    const { signal } = command;
    const { work, variant } = plan;
    if (tiering?.mustWait(variant.program)) {
      await tiering.waitForCode(variant.program, signal);
      if (this.inlinePolicy.isSmall(work)) return this.runInline(command, plan);
    }

    const abort = (): void => this.abortJob();
    if (signal?.aborted || work > this.workLimit) abort();
    this.runningWork = work;
    signal?.addEventListener("abort", abort);
    try {
      const job = this.stage(command, plan);
      const caller = this.describeCaller(job);
      const start = performance.now();
      command.timer?.start();
      const outcome = await (tiering?.runOnWorkers(executor, job, plan.isSpecialized, caller) ?? executor.run(job));
      command.timer?.stop();
      this.inlinePolicy.recordOffload(job, performance.now() - start);
      if (outcome === stops.aborted && work > this.workLimit && !signal?.aborted) {
        const cause = "its context was released, and it is not proved to end";
        throw new NDRangeError("ABORTED", `kernel '${job.program.name}' was aborted: ${cause}`);
      }
      if (outcome !== 0) throw job.program.createError(outcome, signal);
      this.recordInstructionSet(command, Atomics.load(this.heap.words, ranNativeCodeIndex) !== 0);
    } finally {
      this.runningWork = 0;
      signal?.removeEventListener("abort", abort);
      Atomics.store(this.heap.words, stopIndex, 0);
      Atomics.store(this.heap.words, ranNativeCodeIndex, 0);
      this.heap.unpinSegments();
    }
  }

  private describeCaller(job: Job): Caller | undefined {
    const { inlinePolicy, tiering } = this;
    const { native } = job.program;
    if (!inlinePolicy.sharesJob(job) || !native || !tiering) return undefined;
    const recordBlocking = (milliseconds: number): void => inlinePolicy.recordBlocking(milliseconds);
    return { native, processor: tiering.tier.getProcessor(), recordBlocking };
  }

  private abortJob(): void {
    Atomics.compareExchange(this.heap.words, stopIndex, 0, stops.aborted);
  }

  private recordInstructionSet({ timer }: LaunchCommand, isNative: boolean): void {
    timer?.setInstructionSet(isNative ? this.instructionSet : "wasm");
  }

  /** Writes the argument buffer of a launch to the workspace. */
  private stage(
    { kernel, argumentBuffer, bindings }: LaunchCommand,
    { variant: { program }, tileCounts, work }: LaunchPlan,
  ): Job {
    const { compiled } = kernel as CpuKernel;
    const tiles = tileCounts[0] * tileCounts[1] * tileCounts[2];
    if (tiles > maximumTiles) {
      throw new NDRangeError(
        "OUT_OF_RESOURCES",
        `kernel '${compiled.name}' has ${tiles} work-groups; the cpu runs at most ${maximumTiles}`,
      );
    }

    let scratchSize = program.scratchSize;
    let index = 0;
    for (const parameter of compiled.parameters) {
      if (parameter.kind === "value") continue;
      const binding = bindings[index++] as PointerBinding;
      const start = (parameter.offset + slotOffsets.start) / 4;
      if (binding.kind === "buffer") argumentBuffer[start] = getAddress(binding.memory, binding.offset);
      if (binding.kind !== "local") continue;
      argumentBuffer[start] = scratchSize;
      scratchSize += alignUp(binding.size, 128);
    }

    const argumentBufferSize = alignUp(compiled.argumentBufferSize + tileCountsSize, 128);
    program.pin(this.heap);
    const address = this.pinWorkspace(argumentBufferSize + scratchSize * this.executor.threads);
    const { words } = this.heap;
    words.set(argumentBuffer, address / 4);
    words[(address + compiled.argumentBufferSize) / 4] = tileCounts[0];
    words[(address + compiled.argumentBufferSize) / 4 + 1] = tileCounts[1];
    const scratch = address + argumentBufferSize;
    for (let thread = 0; thread < this.executor.threads; thread++) words[(scratch + thread * scratchSize) / 4] = 0;
    return { program, argumentBuffer: address, scratch, scratchSize, tiles, work };
  }

  private pinWorkspace(size: number): number {
    // Once evicted, a large workspace is not reloaded for a launch that needs less.
    if (size > this.workspace.size || !this.workspace.block) {
      this.heap.unloadSegment(this.workspace);
      this.workspace = new Segment(size);
    }
    return this.heap.pinSegment(this.workspace);
  }
}
