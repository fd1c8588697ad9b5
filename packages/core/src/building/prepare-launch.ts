/** Encodes the launch of a large kernel, whose code may not be on this thread yet. */
import type { LaunchCommand } from "../adapter.ts";
import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions } from "../api/queue.ts";
import { recordLaunchOptions } from "../arguments/recorded.ts";
import type { Printer } from "../printf/printer.ts";
import type { LaunchEncoder } from "../runtime/launch.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import type { KernelOffloader } from "./offload.ts";

export interface PendingLaunch {
  /** If `ready` is present, this only identifies the launch's buffers, in case it is cancelled. */
  readonly command: LaunchCommand;
  /** Resolves with the command to execute, once its code exists. */
  readonly ready?: Promise<LaunchCommand>;
}

export function encodeLargeLaunch(
  encoder: LaunchEncoder,
  printer: Printer,
  offloader: KernelOffloader,
  kernel: Kernel,
  options: LaunchOptions,
  allocations: Allocation[],
): PendingLaunch {
  function prepare(encoded: LaunchCommand): PendingLaunch {
    const command = { ...encoded, cache: {} };
    const prepareCode = (): Promise<void> | undefined =>
      kernel.backend.prepare?.(command.printing ? printer.bindBuffer(command) : command, offloader.runJob);
    const pending = offloader.loadGenericKernel(command.argumentBuffer)?.then(prepareCode) ?? prepareCode();
    return { command, ready: pending?.then(() => command) };
  }

  if (offloader.isLoaded) return prepare(encoder.encode(kernel, options, allocations));

  const provisional = encoder.encode(kernel, options, allocations, true);
  const recorded = { ...recordLaunchOptions(kernel, options, provisional.argumentBuffer), signal: options.signal };
  const ready = Promise.resolve(offloader.loadGenericKernel(undefined, provisional.geometry)).then(() => {
    const launch = prepare(encoder.encode(kernel, recorded, []));
    return launch.ready ?? launch.command;
  });
  return { command: provisional, ready };
}
