import type { Elements } from "../workloads/arguments.ts";
import type { Launch, ProgramSource } from "../workloads/workloads.ts";

/** An OpenCL C implementation with one built program: the common interface of ndrange and the peers. */
export interface Runtime {
  /** The device and the versions, for the report. */
  readonly description: string;
  /** A peer's extensions. Every device of ndrange has those that the workloads need. */
  readonly extensions?: readonly string[];
  /** Creates the launch's buffers, initialized with its inputs. */
  prepare(kernelName: string, launch: Launch): PreparedLaunch;
  /** The same, for a kernel of another program. */
  prepareExternal(program: ProgramSource, kernelName: string, launch: Launch): Promise<PreparedLaunch>;
  allocate(size: number, data?: Uint32Array): Storage;
}

/** A buffer. Each operation covers the whole buffer, and resolves on completion. */
export interface Storage {
  write(data: Uint32Array): Promise<void>;
  /** Without `destination`, returns a new array. */
  read(destination?: Uint32Array): Promise<Uint32Array>;
  fill(pattern: Uint32Array): Promise<void>;
  release(): void;
}

export interface PreparedLaunch {
  /** Resolves once any code that is being generated in the background has replaced the first tier. */
  waitForCompilation?(): Promise<void>;
  /** Runs, untimed, before each sample. */
  prepareSample?(): Promise<unknown>;
  /** Queues `count` launches, then waits once for all of them. */
  run(count: number): Promise<void>;
  /** Records `count` launches, if the runtime has command buffers. The result replays them and waits. */
  record(count: number): (() => Promise<void>) | undefined;
  /** Restores the initial contents of every buffer. */
  reset(): void;
  readOutputs(): Promise<Elements[]>;
  release(): void;
}
