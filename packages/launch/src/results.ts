/** Result types. They are structured-cloneable, so that a child process can send them. */
import type { Finding, ImageFormat, Layout, LocalMemoryUse } from "ndrange";
import type { Launch } from "./launch.ts";

export interface Difference {
  /** The first element that differs, and the scalar in it, such as `.y` or `.mass`; empty for a scalar. */
  readonly index: number;
  readonly member: string;
  readonly expected: string;
  readonly actual: string;
  /**
   * ULP distance of the first differing scalar, and the maximum over all. Absent for integers; infinite if a value is
   * NaN or infinite.
   */
  readonly ulp?: number;
  readonly largestUlp?: number;
  /** The number of scalars that differ. */
  readonly count: number;
}

/** A buffer or an image, after the launch. */
export interface MemoryResult {
  readonly name: string;
  /** The parameter's type; a pixel for an image, and for a buffer with `channels`. */
  readonly element: Layout;
  readonly length: number;
  /** Width first, where it is known or can be guessed from the launch. */
  readonly shape?: readonly number[];
  /** Present for an image. */
  readonly format?: ImageFormat;
  readonly isWritten: boolean;
  readonly placement: { readonly onChip: boolean; readonly location: number; readonly channel?: number };
  readonly bytes: Uint8Array;
  /** Present when the launch has an expectation for it. */
  readonly check?: { readonly difference?: Difference };
}

/** An access past the end of a buffer that a work-item performs whatever the contents of memory. */
export interface Overrun {
  readonly globalId: readonly number[];
  readonly isWrite: boolean;
  /** The accessed element, and the number that the buffer has. */
  readonly index: number;
  readonly length: number;
  readonly location?: Finding["location"];
}

export interface BufferBounds {
  /** Present if the launch did not determine the buffer's length. */
  readonly assumedLength?: number;
  /** Present if the buffer appears too short: the number of elements that the kernel may access, or more. */
  readonly reach?: number;
  readonly overrun?: Overrun;
  /** For a `local` pointer, whose size is specified in bytes: those of one element. */
  readonly localElementSize?: number;
}

export interface ArgumentResult extends BufferBounds {
  readonly name: string;
  readonly typeName: string;
  /** Such as `length 1024, random`. */
  readonly description: string;
  readonly isInferred: boolean;
}

/** What is known before the kernel runs. */
export interface RunStart {
  readonly device: { readonly id: string; readonly name: string };
  /** The launch with all inferred values made explicit. Running it reproduces the result. */
  readonly launch: Launch;
  /** Present if an argument has a `file`: `launch` without the inferred sizes, which must follow that file. */
  readonly launchToSave?: Launch;
  readonly args: readonly ArgumentResult[];
  /** The build's warnings. */
  readonly buildLog?: string;
  /** The headers that the build read from disk. */
  readonly includedFiles?: readonly string[];
  /** Set if the kernel calls `printf` on a device whose memory cannot be read until the kernel ends. */
  readonly losesOutputIfStopped?: boolean;
}

export interface RunResult extends RunStart {
  /** In milliseconds. `kernel` is the best repeat, or else the first launch. */
  readonly times: {
    readonly build: number;
    readonly upload: number;
    readonly firstLaunch: number;
    readonly kernel: number;
    readonly download: number;
  };
  readonly memory: readonly MemoryResult[];
  readonly printed: string;
  readonly localMemory: {
    readonly uses: readonly LocalMemoryUse[];
    readonly size: number;
    readonly limit: number;
    /** On `opencl`: the driver's `CL_KERNEL_LOCAL_MEM_SIZE`. */
    readonly driverSize?: number;
  };
  readonly findings: readonly Finding[];
  /** Why the launch itself failed. `memory` is then empty. */
  readonly failure?: { readonly code: string; readonly message: string };
}

/** Comparison of a written buffer, or of the `printf` output, on `device` with that on the `reference` device. */
export interface Comparison {
  /** For `printf`, the difference's `index` and `count` are in lines, and its values are whole lines. */
  readonly kind: "memory" | "printf";
  readonly name: string;
  readonly reference: string;
  readonly device: string;
  readonly difference?: Difference;
  /** Set if both devices truncated their `printf` output, so that it cannot be compared. */
  readonly isTruncated?: boolean;
}
