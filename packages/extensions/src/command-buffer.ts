import {
  type CommandEvent,
  CommandSequence,
  type Context,
  type CopyOptions,
  type DeviceBuffer,
  type ErrorCode,
  type Extension,
  type HostData,
  type Kernel,
  type KernelArgument,
  type LaunchArgumentsOf,
  type NamedArgumentsOf,
  NDRangeError,
  type PreparedCommand,
  type PreparedLaunchOptions,
  prepareCommand,
  prepareLaunch,
  type Queue,
  type RangeOptions,
  type ReplayOptions,
  type Signature,
} from "@ndrange/core";

/** New arguments, by parameter name or index. */
export type ArgumentChanges = Readonly<Record<string | number, KernelArgument>>;

export interface RecordedLaunch<S extends Signature = Signature> {
  /** Replaces values and buffers in later replays. Pending replays keep the old arguments. */
  update(changes: NamedArgumentsOf<S>): void;
}

export type CommandBufferState = "recording" | "executable" | "released";

const stateDescriptions: Readonly<Record<CommandBufferState, string>> = {
  recording: "is still recording; call finalize() first",
  executable: "has been finalized",
  released: "has been released",
};

export function createCommandBuffer(context: Context): CommandBuffer {
  if (context?.kind !== "context" || context.released) {
    throwCallError("INVALID_CONTEXT", "createCommandBuffer", "it needs a context that has not been released");
  }
  return new CommandBuffer(context);
}

/**
 * Commands that are validated and encoded as they are recorded, and replayed in that order. It retains their buffers.
 */
export class CommandBuffer implements Disposable {
  readonly context: Context;
  #state: CommandBufferState = "recording";
  #steps: PreparedCommand[] = [];
  /** Recreated after an update, so that pending replays are unaffected. */
  #sequence: CommandSequence | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  get state(): CommandBufferState {
    return this.#state;
  }

  launch<S extends Signature>(
    kernel: Kernel<S>,
    options: PreparedLaunchOptions<LaunchArgumentsOf<S>>,
  ): RecordedLaunch<S> {
    this.#checkRecording("launch", options);
    let current = prepareLaunch(this.context, kernel, options as PreparedLaunchOptions);
    const position = this.#steps.push(current) - 1;
    return {
      update: (changes) => {
        if (this.#state === "released") this.#throwInvalidState("update");
        const previous = current;
        current = previous.withArguments(resolveParameterIndices(kernel, changes as ArgumentChanges));
        previous.release();
        this.#steps[position] = current;
        this.#sequence = undefined;
      },
    };
  }

  fill(buffer: DeviceBuffer, pattern: HostData, options: Omit<RangeOptions, "waitFor"> = {}): void {
    this.#checkRecording("fill", options);
    this.#steps.push(prepareCommand(this.context, (queue) => queue.fill(buffer, pattern, options)));
  }

  copy(source: DeviceBuffer, destination: DeviceBuffer, options: Omit<CopyOptions, "waitFor"> = {}): void {
    this.#checkRecording("copy", options);
    this.#steps.push(prepareCommand(this.context, (queue) => queue.copy(source, destination, options)));
  }

  /** Later commands see all that earlier ones wrote. Since a replay keeps the recorded order, it costs nothing. */
  barrier(): void {
    this.#checkRecording("barrier");
  }

  /** Ends the recording. */
  finalize(): void {
    this.#checkRecording("finalize");
    this.#state = "executable";
  }

  /** Runs the commands as one command, on any queue of the context. Several replays may be pending at once. */
  replay(queue: Queue = this.context.queue, options: ReplayOptions = {}): CommandEvent {
    if (this.#state !== "executable") this.#throwInvalidState("replay");
    this.#sequence ??= new CommandSequence(this.context, this.#steps);
    return this.#sequence.replay(queue, options);
  }

  /** Drops its references to buffers. Pending replays still run. */
  release(): void {
    for (const step of this.#steps) step.release();
    this.#steps = [];
    this.#sequence = undefined;
    this.#state = "released";
  }

  [Symbol.dispose](): void {
    this.release();
  }

  #checkRecording(call: string, options?: object): void {
    if (this.#state !== "recording") this.#throwInvalidState(call);
    const { waitFor, signal }: ReplayOptions = options ?? {};
    if (waitFor !== undefined || signal !== undefined) {
      throwCallError("INVALID_VALUE", call, "a recorded command takes no waitFor and no signal; give them to replay");
    }
  }

  #throwInvalidState(call: string): never {
    throwCallError("INVALID_OPERATION", call, `the command buffer ${stateDescriptions[this.#state]}`);
  }
}

function resolveParameterIndices(
  { name: kernelName, parameters }: Kernel,
  changes: ArgumentChanges,
): Map<number, KernelArgument> {
  const call = `update ${kernelName}`;
  if (typeof changes !== "object" || changes === null) {
    throwCallError("INVALID_VALUE", call, "it needs an object of new arguments, by parameter name or index");
  }
  const indexed = new Map<number, KernelArgument>();
  for (const [key, argument] of Object.entries(changes)) {
    const index = parameters.findIndex(({ name }, position) => key === name || key === String(position));
    if (index < 0) {
      const names = parameters.map(({ name }) => name).join(", ");
      throwCallError(
        "INVALID_KERNEL_ARGS",
        call,
        `there is no parameter ${JSON.stringify(key)}; the kernel takes (${names})`,
      );
    }
    if (indexed.has(index)) throwCallError("INVALID_KERNEL_ARGS", call, `${key} is given by both name and index`);
    indexed.set(index, argument);
  }
  return indexed;
}

function throwCallError(code: ErrorCode, call: string, problem: string): never {
  throw new NDRangeError(code, `${call}: ${problem}`);
}

export const commandBufferExtensions: readonly Extension[] = [
  { name: "cl_khr_command_buffer" },
  { name: "cl_khr_command_buffer_mutable_dispatch" },
];
