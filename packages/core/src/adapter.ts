/** The interface between core and a backend. Everything that reaches an adapter has been validated. */

import type { CompiledKernel, PrintSite, Target } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { BufferAccess } from "./api/buffer.ts";
import type { JobRunner } from "./building/job.ts";
import type { NDRangeError } from "./error.ts";
import type { MemoryTopology, Placement } from "./extensibility/placement.ts";
import type { Finding } from "./finding.ts";
import type { Rect } from "./rect.ts";

export interface DeviceLimits {
  readonly localMemorySize: number;
  readonly maxWorkGroupSize: number;
  readonly maxWorkItemSizes: Triple;
  readonly maxBufferSize: number;
  readonly computeUnits: number;
}

/** The machine code that a CPU device can generate. */
export type InstructionSet = "wasm" | "avx2" | "avx512" | "neon";

export interface InstructionSetSupport {
  /** What `instructionSet: "auto"` selects. */
  readonly default: InstructionSet;
  /** The fastest first. */
  readonly available: readonly InstructionSet[];
  /** Why only "wasm" is available. */
  readonly reason?: string;
}

export interface DeviceInfo {
  readonly name: string;
  readonly type: "cpu" | "gpu" | "software-gpu";
  readonly limits: DeviceLimits;
  /** True if `createContext` selects it only when it is named. */
  readonly isOptIn?: boolean;
  /** By default one partition, with no channels and no on-chip memory. */
  readonly memory?: MemoryTopology;
  /** Read only on demand, so it may be a slow getter. */
  readonly instructionSets?: InstructionSetSupport;
}

/** Why a backend has no device on this machine, and how the user can fix that. */
export interface Unavailable {
  readonly reason: string;
  readonly cure: string;
}

export interface Adapter {
  /** The `device` option of `createContext` that selects this adapter, such as "cpu". */
  readonly name: string;
  /** Called only when this adapter's device may be selected. Never rejects because a device is missing. */
  discover(): Promise<AdapterDevice | Unavailable>;
  /** False if it is known, without calling `discover`, that the adapter has neither a hardware GPU nor a CPU. */
  mayBeDefault?(): Promise<boolean>;
}

export interface OpenOptions {
  /** The maximum number of threads that run the context's kernels. */
  readonly threads?: number;
  /** The size in bytes of on-chip memory, for a device that simulates it. */
  readonly onChipSize?: number;
  /**
   * Which launches are specialized: by default the large ones. "always" treats every launch as large, so that a small
   * test exercises the same optimizations and threads.
   */
  readonly specialise?: "auto" | "always" | "never";
  /**
   * The machine code of a CPU device. With "auto", launches start on WebAssembly and move to the fastest native code.
   * With a native set, or with `specialise: "always"`, each launch waits for its native code.
   */
  readonly instructionSet?: InstructionSet | "auto";
}

export interface AdapterDevice {
  readonly info: DeviceInfo;
  readonly target: Target;
  /** On the device that `discover` returns: the adapter's other devices, which get the ids "NAME:1", "NAME:2"... */
  readonly otherDevices?: readonly AdapterDevice[];
  open(options: OpenOptions): Promise<AdapterContext>;
}

/** One allocation. Adapters extend it with their own state. */
export interface Memory {
  readonly size: number;
  /** A view of the allocation's bytes, if the host can hold one that stays valid until `free`. */
  view?(offset: number, size: number): Uint8Array | undefined;
  /** Called once, when no command that uses it is pending. */
  free(): void;
}

export interface CompileOptions {
  /** Whether `cpu` also generates native code, which takes longer. True by default. */
  readonly nativeCode?: boolean;
}

export interface AdapterKernel {
  /** A driver's own count of the kernel's local memory, without its `local` arguments, once it has compiled it. */
  readonly driverLocalMemorySize?: number;
  /** The group size for a launch that specifies none. It divides `global` on every axis. */
  suggestGroupSize(global: Triple): Triple;
  /** Generates and loads device code ahead of the first launch. A large kernel gets a `runJob`, as in `prepare`. */
  compile(options: CompileOptions, runJob?: JobRunner): Promise<void>;
  /**
   * Called when a launch of a large kernel is enqueued, if the context `offloadsBuilds`. It should generate any missing
   * code through `runJob`, and return a promise if it does. `command` is executed after that.
   */
  prepare?(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined;
}

export interface Geometry {
  readonly dimensions: number;
  readonly global: Triple;
  readonly local: Triple;
  readonly offset: Triple;
}

/** What a pointer argument points to. */
export type PointerBinding =
  | {
      readonly kind: "buffer";
      readonly memory: Memory;
      readonly offset: number;
      readonly size: number;
      readonly access: BufferAccess;
    }
  | { readonly kind: "local"; readonly size: number }
  | { readonly kind: "null" };

export interface PrintOptions {
  readonly sites: readonly PrintSite[];
  readonly onPrint: (text: string) => void;
}

/**
 * Times a launch on a profiling queue. If the adapter calls neither method, the host's clock times all of `execute`.
 */
export interface LaunchTimer {
  /** Call just before the kernel runs, to exclude earlier work such as code generation. */
  start(): void;
  /**
   * Call when the kernel has ended. A second call may supply `deviceDuration`, in milliseconds by the device's clock.
   */
  stop(deviceDuration?: number): void;
  /** Records which code ended the launch. */
  setInstructionSet(instructionSet: InstructionSet): void;
}

export interface LaunchCommand {
  readonly kind: "launch";
  readonly kernel: AdapterKernel;
  /** The kernel as the program declares it, for core's analyses. */
  readonly compiled: CompiledKernel;
  /** Never empty. */
  readonly geometry: Geometry;
  /**
   * Complete except for each pointer slot's `start`. It is a view of a larger `ArrayBuffer`. The adapter may write to
   * it.
   */
  readonly argumentBuffer: Int32Array;
  /** One for each pointer parameter, in order. */
  readonly bindings: readonly PointerBinding[];
  readonly signal?: AbortSignal;
  readonly timer?: LaunchTimer;
  /**
   * Present when the context's `checksKernels` is set. The adapter appends its findings, and fails the launch if one is
   * a bug.
   */
  readonly findings?: Finding[];
  /** Present when the kernel calls `printf`. Core handles it: an adapter sees only one more buffer argument. */
  readonly printing?: PrintOptions;
  /** Present when this command may be replayed, or has been prepared. The adapter may cache its launch plan here. */
  readonly cache?: { plan?: unknown };
}

/**
 * Offsets and sizes are in bytes, with any alignment. Sizes are never 0. With a `rect`, a command transfers that region
 * and preserves the bytes between its rows. Each offset, `data` and `into` then start at the region's first byte, and
 * `size` is its volume. The size of a fill's `pattern` divides the width.
 */
export type Command =
  | LaunchCommand
  | {
      readonly kind: "write";
      readonly memory: Memory;
      readonly offset: number;
      readonly data: Uint8Array;
      readonly rect?: Rect;
    }
  | {
      readonly kind: "read";
      readonly memory: Memory;
      readonly offset: number;
      readonly into: Uint8Array;
      readonly rect?: Rect;
    }
  | {
      readonly kind: "fill";
      readonly memory: Memory;
      readonly offset: number;
      readonly size: number;
      readonly pattern: Uint8Array;
      readonly rect?: Omit<Rect, "source">;
    }
  | {
      readonly kind: "copy";
      readonly source: Memory;
      readonly sourceOffset: number;
      readonly destination: Memory;
      readonly destinationOffset: number;
      readonly size: number;
      readonly rect?: Rect;
    };

export interface AdapterContext {
  /**
   * True if commands take effect in submission order, so that core may submit one before its dependencies have ended.
   * Otherwise core waits for them first. A failure may be reported after later commands have run: core then fails its
   * dependents.
   */
  readonly ordered: boolean;
  /** The fastest code that it runs, for a device with `instructionSets`. Read only on demand. */
  readonly instructionSet?: InstructionSet;
  /** True if large programs may be built on another thread, so that `getEntry` would have to build them again. */
  readonly offloadsBuilds?: boolean;
  /** True if the adapter reports `findings` for its launches. */
  readonly checksKernels?: boolean;
  /** Resolves, with a `DEVICE_LOST`, if the device is lost before `close`. */
  readonly lost?: Promise<NDRangeError>;
  /** Allocates memory that holds `data`, or zeros. Throws `MEM_OBJECT_ALLOCATION_FAILURE` when out of memory. */
  allocate(size: number, data?: Uint8Array, placement?: Placement): Memory;
  /**
   * Allocates `printBufferSize` zeroed bytes that stay valid until `close`. Called at most once. The default is
   * `allocate`.
   */
  allocatePrintBuffer?(): Memory;
  /**
   * For a device with on-chip memory: why a buffer of `size` bytes can't be allocated there now, or undefined if it
   * can. An adapter with a pool checks its free space, which `allocate` and `free` update.
   */
  onChipObstacle?(size: number, access: BufferAccess): string | undefined;
  /** Learns what device code for a new program's `kernels` depends on. `buildProgram` awaits it. It never rejects. */
  prepareKernels?(kernels: readonly CompiledKernel[]): Promise<void> | undefined;
  /** Cheap: device code is generated by `compile` or by the first launch. */
  createKernel(kernel: CompiledKernel): AdapterKernel;
  /**
   * Starts `command`. Returns undefined if it has already ended, or else a promise of its end, which several commands
   * may share. Throws or rejects if it fails. The caller may reuse a write's `data` once this returns.
   */
  execute(command: Command): Promise<void> | undefined;
  /** Submits the batched commands to the device. */
  flush?(): void;
  /**
   * Fails with `ABORTED` every launch, running or executed later, that is not proved to end in a practical time. Called
   * at most once, when the context has been released and no result of a launch can be read any more.
   */
  abortUnboundedLaunches?(): void;
  /** Called once, when no command is pending. */
  close(): void;
}
