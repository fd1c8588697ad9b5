import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions } from "../api/queue.ts";
import { CustomArgument, type KernelArgument } from "./kinds.ts";

/** A by-value argument as it was encoded: the caller's own object may have changed since. */
class RecordedValue extends CustomArgument {
  readonly description = "a recorded value";
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    super();
    this.#bytes = bytes;
  }

  bytesFor(): Uint8Array {
    return this.#bytes;
  }
}

/** A copy of the options that were encoded into `argumentBuffer`, which can be encoded again later. */
export function recordLaunchOptions(
  { parameters }: Kernel,
  { global, local, offset, args, onPrint }: LaunchOptions,
  { buffer, byteOffset }: Int32Array,
): LaunchOptions {
  const recordedArguments = parameters.map((parameter, index) =>
    parameter.kind === "value" && !parameter.isSampler
      ? new RecordedValue(new Uint8Array(buffer, byteOffset + parameter.offset, parameter.layout.size))
      : (args[index] as KernelArgument),
  );
  return { global: [...global], local: local?.slice(), offset: offset?.slice(), args: recordedArguments, onPrint };
}
