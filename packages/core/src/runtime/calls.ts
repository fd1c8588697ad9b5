/** The lowest layer: translates validated calls into the adapter's objects and commands. */

import { addImplicitParameters, at, type compile } from "@ndrange/compiler";
import type { AdapterContext, Command } from "../adapter.ts";
import { DeviceBuffer } from "../api/buffer.ts";
import type { Context } from "../api/context.ts";
import { CommandEvent } from "../api/event.ts";
import { Image } from "../api/image.ts";
import { Kernel } from "../api/kernel.ts";
import { type Build, Program } from "../api/program.ts";
import { type CommandOptions, Queue } from "../api/queue.ts";
import { buildWithoutStalling, getOffloader } from "../building/offload.ts";
import { encodeLargeLaunch } from "../building/prepare-launch.ts";
import { getByteView } from "../bytes.ts";
import { toNDRangeError } from "../error.ts";
import { decidePlacement } from "../extensibility/properties.ts";
import type { MemoryAccess } from "../failures/accesses.ts";
import type { ImageCalls } from "../images/calls.ts";
import { createImageCalls } from "../images/runtime.ts";
import type { Calls } from "../layer.ts";
import { checkLive, throwCallError } from "../validation/checks.ts";
import { workGroupInfoOf } from "../work-group-info.ts";
import { buildWithCompiler } from "./build.ts";
import { LaunchEncoder } from "./launch.ts";
import { type Allocation, addOwner, Connection, removeOwner } from "./lifetime.ts";
import { createMapCalls, type MapCalls } from "./map-calls.ts";
import { allocateProgramStorage } from "./program-storage.ts";
import { createRectCalls, type RectCalls } from "./rect-calls.ts";
import type { Replay } from "./replay.ts";
import { Scheduler } from "./scheduler.ts";
import { abandonUserEvents, createSyncCalls, type SyncCalls } from "./sync-calls.ts";
import { Task } from "./task.ts";

type CommandCalls = Pick<Calls, "launch" | "write" | "fill" | "copy" | "discard" | "read" | "replay"> &
  RectCalls &
  MapCalls &
  ImageCalls &
  SyncCalls;

/** Enqueues `command`. `allocations` are retained until it has ended. `accesses` replace those of `command`. */
export type Submit = (
  queue: Queue,
  command: Command | undefined,
  allocations: readonly Allocation[],
  options: CommandOptions,
  accesses?: readonly MemoryAccess[],
) => CommandEvent;

export function createRuntimeCalls(context: Context, backend: AdapterContext, compileProgram: typeof compile): Calls {
  const connection = new Connection(backend);
  addOwner(context, connection);
  const scheduler = new Scheduler(connection);
  const objects = createObjectCalls(context, connection, scheduler, compileProgram);
  return { ...objects, ...createCommandCalls(context, scheduler, objects) };
}

function createObjectCalls(
  context: Context,
  connection: Connection,
  scheduler: Scheduler,
  compileProgram: typeof compile,
): Omit<Calls, keyof CommandCalls> {
  function retainAllocation(buffer: DeviceBuffer): DeviceBuffer {
    addOwner(buffer, buffer.allocation);
    return buffer;
  }

  /** Keeps the connection open until the adapter's preparation, if it has one, has ended. */
  function prepareKernels({ kernels }: Build): Promise<void> | undefined {
    const preparation = connection.backend.prepareKernels?.(kernels);
    if (preparation) connection.retain();
    return preparation?.finally(() => connection.release());
  }

  return {
    async buildProgram(source, options) {
      const { backend, limits } = context.device;
      const request = { source, target: backend.target, options };
      const build = connection.backend.offloadsBuilds
        ? await buildWithoutStalling(compileProgram, request)
        : buildWithCompiler(compileProgram, request);
      checkLive("buildProgram", context);
      const preparation = prepareKernels(build);
      if (preparation) {
        await preparation;
        checkLive("buildProgram", context);
      }
      const layout = build.kernels[0]?.programStorage;
      if (!layout?.size) return new Program(context, build);
      const storage = await allocateProgramStorage(connection, layout, limits);
      const program = new Program(context, build, storage);
      addOwner(program, storage);
      storage.release();
      return program;
    },

    buildProgramSync(source, options) {
      const build = buildWithCompiler(compileProgram, { source, target: context.device.backend.target, options });
      if (build.kernels[0]?.programStorage?.size) {
        const problem = `${build.name} has writable program-scope variables, which need buildProgram`;
        throwCallError("INVALID_OPERATION", "buildProgramSync", problem);
      }
      // Until the preparation has ended, the adapter generates code that does not depend on it.
      void prepareKernels(build);
      return new Program(context, build);
    },

    createKernel(program, name) {
      const compiled = at(program.compiled, program.kernelNames.indexOf(name));
      const loaded = program.loaded.getOrInsertComputed(compiled, () =>
        connection.backend.createKernel(addImplicitParameters(compiled)),
      );
      const kernel = new Kernel(program, compiled, loaded);
      if (program.storage) addOwner(kernel, program.storage);
      return kernel;
    },

    async compileKernel(kernel, options = {}) {
      connection.retain();
      try {
        const offloader = getOffloader(kernel);
        if (offloader) await offloader.loadGenericKernel();
        await kernel.backend.compile(options, offloader?.runJob);
      } catch (thrown) {
        throw toNDRangeError(thrown, `compile ${kernel.name}`);
      } finally {
        connection.release();
      }
    },

    workGroupInfo({ compiled, program: { uniformGroups }, backend: { driverLocalMemorySize } }, args) {
      const { backend, limits } = context.device;
      return workGroupInfoOf(compiled, { target: backend.target, limits, uniformGroups, args, driverLocalMemorySize });
    },

    createBuffer({
      data,
      memory,
      size = memory?.size ?? data?.byteLength ?? 0,
      access = "read-write",
      hostAccess = "read-write",
      properties,
    }) {
      const placement = decidePlacement(connection.backend, { device: context.device, size, access }, properties);
      const allocation = memory
        ? connection.adopt(memory)
        : connection.allocate(size, data && getByteView(data), placement);
      return retainAllocation(
        new DeviceBuffer(context, allocation, { offset: 0, size, access, hostAccess, properties, placement, data }),
      );
    },

    createSubBuffer(
      parent,
      { offset = 0, size = parent.size - offset, access = parent.access, hostAccess = parent.hostAccess },
    ) {
      return retainAllocation(
        new DeviceBuffer(context, parent.allocation, { offset, size, access, hostAccess, parent }),
      );
    },

    createQueue: (options) => new Queue(context, options),

    release(resource) {
      abandonUserEvents(resource, scheduler);
      if (resource instanceof DeviceBuffer) removeOwner(resource, resource.allocation);
      else if (resource instanceof Image) removeOwner(resource.storage, resource.storage.allocation);
      else if (resource instanceof Program && resource.storage) removeOwner(resource, resource.storage);
      else if (resource instanceof Kernel && resource.program.storage) removeOwner(resource, resource.program.storage);
      else if (resource === context) {
        removeOwner(context, connection);
        scheduler.abandonedLaunches.start(connection);
      }
    },
  };
}

/** An empty command is still ordered and has an event, but is never passed to the adapter. */
function createCommandCalls(
  context: Context,
  scheduler: Scheduler,
  objects: Omit<Calls, keyof CommandCalls>,
): CommandCalls {
  const encoder = new LaunchEncoder();

  function submit(
    queue: Queue,
    command: Command | Replay | undefined,
    allocations: readonly Allocation[],
    options: CommandOptions,
    accesses?: readonly MemoryAccess[],
  ): CommandEvent {
    if (queue.recorded && command?.kind !== "replay") {
      queue.recorded.push({ command, allocations });
      command = undefined;
    }
    const task = new Task(queue.timeline, "command", command, allocations);
    task.accesses = accesses;
    scheduler.submit(task, options.waitFor, options.signal);
    return new CommandEvent(context, task);
  }

  return {
    ...createRectCalls(submit),
    ...createMapCalls(submit),
    ...createSyncCalls(context, scheduler),
    ...createImageCalls(context, objects, submit),

    launch(queue, kernel, options) {
      const allocations: Allocation[] = [];
      if (options.global.includes(0)) return submit(queue, undefined, allocations, options);
      const offloader = queue.recorded ? undefined : getOffloader(kernel);
      if (!offloader) return submit(queue, encoder.encode(kernel, options, allocations), allocations, options);
      const { command, ready } = encodeLargeLaunch(encoder, scheduler.printer, offloader, kernel, options, allocations);
      const task = new Task(queue.timeline, "command", command, allocations);
      if (ready) scheduler.waitForCode(task, ready);
      scheduler.submit(task, options.waitFor, options.signal);
      return new CommandEvent(context, task);
    },

    write(queue, { allocation, offset: start }, source, options) {
      const data = getByteView(source);
      const offset = start + (options.offset ?? 0);
      const command: Command = { kind: "write", memory: allocation.memory, offset, data };
      return submit(queue, data.length > 0 ? command : undefined, [allocation], options);
    },

    fill(queue, buffer, source, options) {
      const { allocation } = buffer;
      const { offset = 0, size = buffer.size - offset } = options;
      const pattern = getByteView(source).slice();
      const command: Command = {
        kind: "fill",
        memory: allocation.memory,
        offset: buffer.offset + offset,
        size,
        pattern,
      };
      return submit(queue, command, [allocation], options);
    },

    copy(queue, source, destination, options) {
      const { sourceOffset = 0, destinationOffset = 0, size = source.size - sourceOffset } = options;
      const command: Command = {
        kind: "copy",
        source: source.allocation.memory,
        sourceOffset: source.offset + sourceOffset,
        destination: destination.allocation.memory,
        destinationOffset: destination.offset + destinationOffset,
        size,
      };
      return submit(queue, size > 0 ? command : undefined, [source.allocation, destination.allocation], options);
    },

    discard(queue, { allocation, offset, size }, options) {
      const ranges = [{ start: offset, end: offset + size }];
      return submit(queue, undefined, [allocation], options, [{ kind: "write", memory: allocation.memory, ranges }]);
    },

    async read(queue, buffer, type, options) {
      const { allocation } = buffer;
      const { offset = 0, size = buffer.size - offset } = options;
      const result = new type(size / type.BYTES_PER_ELEMENT);
      const into = getByteView(result);
      const command: Command = { kind: "read", memory: allocation.memory, offset: buffer.offset + offset, into };
      await submit(queue, size > 0 ? command : undefined, [allocation], options).wait();
      return result;
    },

    replay(queue, { commands, prints, allocations }, options) {
      return submit(queue, { kind: "replay", commands, prints, signal: options.signal }, allocations, options);
    },
  };
}
