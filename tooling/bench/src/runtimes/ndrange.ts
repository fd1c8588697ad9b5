import {
  type CommandBuffer,
  type Context,
  createCommandBuffer,
  type DeviceBuffer,
  type Image,
  type Kernel,
  local,
  memoryChannel,
  onChipMemory,
  rawArg,
} from "ndrange";
import { type BufferArgument, createViewLike, type Elements, isSingleChannel } from "../workloads/arguments.ts";
import type { Launch } from "../workloads/workloads.ts";
import type { PreparedLaunch, Runtime, Storage } from "./runtime.ts";

interface Allocation extends BufferArgument {
  readonly memory: DeviceBuffer | Image;
}

export async function createNdrangeRuntime(
  context: Context,
  source: string,
  engine = `Node ${process.versions.node}`,
): Promise<Runtime> {
  const program = await context.buildProgram(source, { name: "kernels.cl" });
  return {
    description: [context.device.name, context.instructionSet, engine].filter(Boolean).join(", "),
    prepare: (kernelName, launch) => prepareLaunch(context, program.kernel(kernelName), launch),
    prepareExternal: async ({ source, options }, kernelName, launch) =>
      prepareLaunch(context, (await context.buildProgram(source, { options })).kernel(kernelName), launch, true),
    allocate: (size, data) => createStorage(context.createBuffer(data ? { data } : { size })),
  };
}

function createStorage(buffer: DeviceBuffer): Storage {
  const { queue } = buffer.context;
  return {
    write: (data) => queue.write(buffer, data).wait(),
    read: (destination) =>
      destination
        ? queue.readRect(buffer, destination, { region: [buffer.size, 1, 1] })
        : queue.read(buffer, Uint32Array),
    fill: (pattern) => queue.fill(buffer, pattern).wait(),
    release: () => buffer.release(),
  };
}

function createMemory(context: Context, argument: BufferArgument): DeviceBuffer | Image {
  const { data, imageSide, readOnly, onChip, channel } = argument;
  if (imageSide) {
    const type = data instanceof Float32Array ? "FLOAT" : "UNORM_INT8";
    return context.createImage({
      width: imageSide,
      height: imageSide,
      format: { order: isSingleChannel(argument) ? "R" : "RGBA", type },
      data,
    });
  }
  const properties = [...(onChip ? [onChipMemory("prefer")] : []), ...(channel ? [memoryChannel(channel)] : [])];
  return context.createBuffer({ data, access: readOnly ? "read-only" : "read-write", properties });
}

/** The scalars of an external launch may have any type. The others take the usual path, whose cost is also timed. */
function prepareLaunch(context: Context, kernel: Kernel, launch: Launch, isExternal = false): PreparedLaunch {
  const { queue } = context;
  const allocations: Allocation[] = [];
  const recordings: CommandBuffer[] = [];
  const args = launch.args.map((argument) => {
    if (argument.kind === "local") return local(argument.size);
    if (argument.kind === "scalar") return isExternal ? rawArg(argument.data) : Number(argument.data[0]);
    const memory = createMemory(context, argument);
    allocations.push({ ...argument, memory });
    return memory;
  });
  const options = { global: launch.global, local: launch.local, args };
  const readAllocation = async ({ memory, data }: Allocation): Promise<Elements> => {
    const bytes = await (memory.kind === "image"
      ? queue.readImage(memory, Uint8Array)
      : queue.read(memory, Uint8Array));
    return createViewLike(data, bytes.buffer);
  };
  return {
    async run(count) {
      for (let i = 0; i < count; i++) queue.launch(kernel, options);
      await queue.finish();
    },
    waitForCompilation: () => kernel.compile(),
    record(count) {
      const commands = createCommandBuffer(context);
      for (let i = 0; i < count; i++) commands.launch(kernel, options);
      commands.finalize();
      recordings.push(commands);
      return () => commands.replay().wait();
    },
    reset() {
      for (const { memory, data } of allocations) {
        if (memory.kind === "image") queue.writeImage(memory, data);
        else queue.write(memory, data);
      }
    },
    readOutputs: () => Promise.all(allocations.filter(({ kind }) => kind === "output").map(readAllocation)),
    release() {
      for (const commands of recordings) commands.release();
      for (const { memory } of allocations) memory.release();
    },
  };
}
