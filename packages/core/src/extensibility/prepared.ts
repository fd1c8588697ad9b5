/** Commands that are validated and encoded once, and then replayed any number of times. */
import { at } from "@ndrange/compiler";
import type { Command } from "../adapter.ts";
import type { Context } from "../api/context.ts";
import type { Kernel } from "../api/kernel.ts";
import { type CommandOptions, type LaunchOptions, type LaunchRequest, Queue } from "../api/queue.ts";
import { type KernelArgument, LocalArgument } from "../arguments/kinds.ts";
import { expandLaunchRequest, unwrapTypedBuffer } from "../arguments/launch-request.ts";
import { recordLaunchOptions } from "../arguments/recorded.ts";
import { LaunchEncoder } from "../runtime/launch.ts";
import { type Allocation, addOwner, removeOwner } from "../runtime/lifetime.ts";
import type { LaunchArgumentsOf, Signature } from "../typed/signatures.ts";
import { checkArguments, formatLaunchCall } from "../validation/arguments.ts";
import { checkLive, throwCallError } from "../validation/checks.ts";

/** The result of a call on a recording queue. `command` is undefined for a no-op. */
export interface EncodedCommand {
  readonly command: Command | undefined;
  readonly allocations: readonly Allocation[];
}

export interface ReplayOptions extends CommandOptions {
  readonly signal?: AbortSignal;
}

export type PreparedLaunchOptions<Args = LaunchArgumentsOf<Signature>> = Omit<LaunchRequest<Args>, keyof ReplayOptions>;

/** Immutable. It retains the storage that it uses until it is released or collected. */
export class PreparedCommand {
  /** @internal */
  readonly encoded: EncodedCommand;
  readonly #references: readonly { readonly allocation: Allocation }[];

  constructor({ command, allocations }: EncodedCommand) {
    this.encoded = { command: command?.kind === "launch" ? { ...command, cache: {} } : command, allocations };
    this.#references = allocations.map((allocation) => ({ allocation }));
    for (const reference of this.#references) addOwner(reference, reference.allocation);
  }

  /** Pending replays still run; no sequence that contains it may be replayed again. */
  release(): void {
    for (const reference of this.#references) removeOwner(reference, reference.allocation);
  }
}

/**
 * Records the one `launch`, `fill` or `copy` that `enqueue` makes on a recording queue. The call passes through the
 * layers.
 */
export function prepareCommand(context: Context, enqueue: (queue: Queue) => void): PreparedCommand {
  return new PreparedCommand(recordCommand(context, enqueue));
}

export function prepareLaunch(context: Context, kernel: Kernel, request: PreparedLaunchOptions): PreparedLaunch {
  const options = expandLaunchRequest(kernel, request);
  const encoded = recordCommand(context, (queue) => queue.launch(kernel, options));
  return new PreparedLaunch(encoded, kernel, options);
}

function recordCommand(context: Context, enqueue: (queue: Queue) => void): EncodedCommand {
  const recorded: EncodedCommand[] = [];
  enqueue(new Queue(context, {}, recorded));
  if (recorded.length !== 1)
    throwCallError("INVALID_OPERATION", "record", `${recorded.length} commands were given, not one`);
  const encoded = at(recorded, 0);
  const kind = encoded.command?.kind;
  if (kind === "read" || kind === "write")
    throwCallError("INVALID_OPERATION", "record", `a ${kind} uses the host's memory`);
  return encoded;
}

let encoder: LaunchEncoder | undefined;

export class PreparedLaunch extends PreparedCommand {
  readonly kernel: Kernel;
  readonly #options: LaunchOptions;

  constructor(encoded: EncodedCommand, kernel: Kernel, options: LaunchOptions) {
    super(encoded);
    const { command } = encoded;
    const block =
      command?.kind === "launch" ? command.argumentBuffer : new Int32Array(kernel.compiled.argumentBufferSize / 4);
    this.kernel = kernel;
    this.#options = recordLaunchOptions(kernel, options, block);
  }

  /** The same launch with some values and buffers replaced, by parameter index. */
  withArguments(changes: ReadonlyMap<number, KernelArgument>): PreparedLaunch {
    const { kernel } = this;
    checkLive(formatLaunchCall(kernel), kernel.context);
    const args = this.#options.args.slice();
    for (const [index, argument] of changes) {
      if (args[index] instanceof LocalArgument) {
        const problem = `the size of local argument ${index} is fixed when it is recorded`;
        throwCallError("INVALID_ARG_VALUE", formatLaunchCall(kernel), problem);
      }
      args[index] = unwrapTypedBuffer(kernel, index, argument);
    }
    // Only changed arguments are checked. This command retains the others, even if their owners have released them.
    checkArguments(kernel, args, new Set(changes.keys()));

    const options = { ...this.#options, args };
    const allocations: Allocation[] = [];
    encoder ??= new LaunchEncoder();
    const command = this.encoded.command && encoder.encode(kernel, options, allocations);
    return new PreparedLaunch({ command, allocations }, kernel, options);
  }
}
