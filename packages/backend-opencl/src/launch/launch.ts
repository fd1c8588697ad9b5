import { at } from "@ndrange/compiler";
import type { Axis } from "@ndrange/compiler/ir";
import { formatCheckFailure } from "@ndrange/compiler/passes";
import { getByteView, type LaunchCommand, type LaunchTimer, NDRangeError } from "@ndrange/core";
import { CL, type Handle, nullPointer } from "../driver/api.ts";
import type { Driver } from "../driver/driver.ts";
import type { DeviceMemory } from "../memory/device-memory.ts";
import type { Finisher } from "../queue/batches.ts";
import type { Operation } from "../queue/stream.ts";
import { type BufferParameter, headerWords } from "../source/storage.ts";
import type { Plan } from "./plan.ts";
import type { LaunchResources } from "./resources.ts";

const nanosecondsPerMillisecond = 1e6;
const header = new Int32Array(5).with(~headerWords.one, 1);

/** One launch, as an operation of the stream. */
export class Launch implements Operation {
  readonly duration: number;
  readonly isTimed: boolean;
  readonly prerequisite: Promise<void> | undefined;
  private readonly resources: LaunchResources;
  private readonly command: LaunchCommand;
  private readonly plan: Plan;
  private readonly timer: LaunchTimer | undefined;
  /** One for each of the executable's buffer parameters. */
  private readonly memories: readonly DeviceMemory[];
  /** A copy of the argument buffer, for a kernel that cannot take its arguments by value. */
  private argumentMemory: DeviceMemory | undefined;

  /** It may submit operations that the launch depends on. */
  constructor(resources: LaunchResources, command: LaunchCommand, plan: Plan, timer: LaunchTimer | undefined) {
    const { executable } = plan;
    this.resources = resources;
    this.command = command;
    this.plan = plan;
    this.timer = timer;
    this.duration = executable.hasRun ? plan.duration : Infinity;
    this.isTimed = timer !== undefined;
    this.prerequisite = executable.build;
    try {
      this.memories = executable.source.bufferParameters.map(this.getMemory, this);
    } catch (error) {
      this.releaseTemporaries();
      throw error;
    }
  }

  /** Call after the launch has been submitted. */
  releaseTemporaries(): void {
    this.argumentMemory?.free();
  }

  enqueue(): Finisher | undefined {
    const { resources, timer, memories } = this;
    const { executable, variant } = this.plan;
    const { failures } = variant.ir;
    for (let index = 0; index < memories.length; index++) executable.bindBuffer(index, at(memories, index));
    const statusIndex = failures.length > 0 ? resources.getStatusWords().reserveWord() : undefined;
    header[~headerWords.statusOffset] = 4 * (statusIndex ?? 0);
    timer?.start();
    const events = this.dispatchGrid();
    executable.hasRun = true;
    if (!timer && statusIndex === undefined) return undefined;

    return () => {
      timer?.stop(readDuration(resources.stream.driver, events));
      const word = statusIndex === undefined ? 0 : resources.getStatusWords().readWord(statusIndex);
      if (word !== 0)
        throw new NDRangeError("OUT_OF_RESOURCES", formatCheckFailure(at(failures, ~word), this.command.compiled.name));
    };
  }

  private getMemory(parameter: BufferParameter): DeviceMemory {
    const { resources } = this;
    const { argumentBuffer, bindings } = this.command;
    switch (parameter) {
      case "arguments":
        this.argumentMemory = resources.transfers.allocate(argumentBuffer.byteLength, getByteView(argumentBuffer));
        return this.argumentMemory;
      case "tables":
        return this.plan.executable.tables as DeviceMemory;
      case "spilled":
        return resources.getSpillMemory(this.plan.spillSize);
      case "status":
        return resources.getStatusWords().memory;
      default: {
        const binding = bindings[this.plan.variant.pointers.findIndex(({ offset }) => offset === parameter)];
        return binding?.kind === "buffer" ? (binding.memory as DeviceMemory) : resources.getEmptyMemory();
      }
    }
  }

  /** Returns the dispatches' events, if the launch is timed. */
  private dispatchGrid(): Handle[] {
    const { stream } = this.resources;
    const { driver, queue } = stream;
    const { executable, variant, groupCounts, dispatchSize } = this.plan;
    const { groupSize } = variant.ir;
    const [width, height, depth] = groupCounts;
    const [dx, dy, dz] = dispatchSize;
    const events: Handle[] = [];
    const selectGroups = (axis: Axis, first: number, count: number): void => {
      header[~headerWords.firstGroup[axis]] = first;
      driver.setLaunchSize(axis, count * groupSize[axis], groupSize[axis]);
    };
    for (let z = 0; z < depth; z += dz) {
      selectGroups(2, z, Math.min(dz, depth - z));
      for (let y = 0; y < height; y += dy) {
        selectGroups(1, y, Math.min(dy, height - y));
        for (let x = 0; x < width; x += dx) {
          selectGroups(0, x, Math.min(dx, width - x));
          executable.bindWords(this.command.argumentBuffer, header);
          driver.enqueueKernel(queue, executable.handle, this.timer ? driver.output.address : nullPointer);
          if (!this.timer) continue;
          const event = at(driver.output.doubleWords, 0);
          stream.adoptEvent(event);
          events.push(event);
        }
      }
    }
    return events;
  }
}

/** Returns the total time of `events` by the device's clock, in milliseconds. */
function readDuration({ functions, output }: Driver, events: readonly Handle[]): number | undefined {
  const readTime = (event: Handle, parameter: number): bigint | undefined =>
    functions.clGetEventProfilingInfo(event, parameter, 8n, output.address, nullPointer) === 0
      ? output.doubleWords[0]
      : undefined;
  let total = 0;
  for (const event of events) {
    const [start, end] = [readTime(event, CL.PROFILING_COMMAND_START), readTime(event, CL.PROFILING_COMMAND_END)];
    total += start === undefined || end === undefined ? Number.NaN : Number(end - start);
  }
  return total >= 0 ? total / nanosecondsPerMillisecond : undefined;
}
