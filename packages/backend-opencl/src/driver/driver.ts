/** The system's OpenCL loader, through `node:ffi`. */
import type * as nodeFfi from "node:ffi";
import { at } from "@ndrange/compiler";
import type { Unavailable } from "@ndrange/core";
import { loadFfi } from "@ndrange/core/ffi";
import {
  type ConstructorFunction,
  type ForeignArgument,
  getForeignSignatures,
  type Handle,
  maximumPatternSize,
  type OpenclFunctions,
  type StatusFunction,
} from "./api.ts";
import { checkStatus } from "./errors.ts";
import { ThreadPool } from "./thread-pool.ts";

const libraryNames: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/System/Library/Frameworks/OpenCL.framework/OpenCL",
  win32: "OpenCL.dll",
};

/** Memory that a call reads or writes through a pointer. Passing its address is faster than passing an array. */
export interface ForeignMemory {
  readonly address: bigint;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly doubleWords: BigUint64Array;
}

export class Driver {
  readonly ffi: typeof nodeFfi;
  readonly functions: OpenclFunctions;
  /** For the output of one call on this thread. */
  readonly output: ForeignMemory;
  /** For the input of one call on this thread: a handle, or a fill's pattern. */
  readonly input: ForeignMemory;
  private readonly threads: ThreadPool;
  private readonly globalSize: ForeignMemory;
  private readonly localSize: ForeignMemory;

  constructor(ffi: typeof nodeFfi, functions: OpenclFunctions, threads: ThreadPool) {
    this.ffi = ffi;
    this.functions = functions;
    this.threads = threads;
    this.output = this.allocate(8);
    this.input = this.allocate(maximumPatternSize);
    this.globalSize = this.allocate(3 * 8);
    this.localSize = this.allocate(3 * 8);
  }

  /** The address stays valid while the result is reachable, on every thread. */
  allocate(size: number): ForeignMemory {
    const buffer = new SharedArrayBuffer(8 * Math.ceil(size / 8));
    const bytes = new Uint8Array(buffer);
    return {
      address: this.ffi.getRawPointer(bytes),
      bytes,
      words: new Int32Array(buffer),
      doubleWords: new BigUint64Array(buffer),
    };
  }

  /** Returns the address of a copy of `handle`, for the next call on this thread. */
  getHandleAddress(handle: Handle): bigint {
    this.input.doubleWords[0] = handle;
    return this.input.address;
  }

  /** Calls a function on this thread, and throws if it fails. A direct call of `functions` is faster. */
  call(name: StatusFunction, ...args: ForeignArgument[]): void {
    checkStatus(name, this.functions[name](...args));
  }

  create(name: ConstructorFunction, ...args: ForeignArgument[]): Handle {
    const handle = this.functions[name](...args, this.output.address);
    checkStatus(name, at(this.output.words, 0));
    return handle;
  }

  /** Sets the sizes on `axis` for the next `enqueueKernel`. It writes words, because a `bigint` would be allocated. */
  setLaunchSize(axis: number, global: number, local: number): void {
    this.globalSize.words[2 * axis] = global;
    this.globalSize.words[2 * axis + 1] = global / 2 ** 32;
    this.localSize.words[2 * axis] = local;
  }

  /** `event` is the address that receives the launch's event, or 0. */
  enqueueKernel(queue: Handle, kernel: Handle, event: bigint): void {
    const { functions, globalSize, localSize } = this;
    const status = functions.clEnqueueNDRangeKernel(
      queue,
      kernel,
      3,
      0n,
      globalSize.address,
      localSize.address,
      0,
      0n,
      event,
    );
    checkStatus("clEnqueueNDRangeKernel", status);
  }

  createProgram(context: Handle, text: string): Handle {
    // The array of strings has one entry, and the text follows it. Passing the array keeps both alive during the call.
    const strings = Buffer.from(new ArrayBuffer(8 + Buffer.byteLength(text) + 1));
    strings.writeBigUInt64LE(this.ffi.getRawPointer(strings) + 8n);
    strings.write(text, 8);
    return this.create("clCreateProgramWithSource", context, 1, strings, 0n);
  }

  /** Resolves with the function's status. */
  callInBackground(name: StatusFunction, ...args: ForeignArgument[]): Promise<number> {
    return this.threads.call(name, args) as Promise<number>;
  }

  async createInBackground(name: ConstructorFunction, ...args: ForeignArgument[]): Promise<Handle> {
    const { words } = this.allocate(4);
    const handle = await this.threads.call(name, [...args, words]);
    checkStatus(name, at(words, 0));
    return handle as Handle;
  }

  /** Returns the value of a `clGet...Info` query. `args` are those before its size. */
  query(name: StatusFunction, ...args: ForeignArgument[]): Buffer {
    this.call(name, ...args, 0n, 0n, this.output.address);
    const size = at(this.output.doubleWords, 0);
    const value = Buffer.alloc(Math.max(8, Number(size)));
    this.call(name, ...args, size, value, 0n);
    return value;
  }

  queryText(name: StatusFunction, ...args: ForeignArgument[]): string {
    return this.query(name, ...args)
      .toString()
      .replaceAll("\0", "")
      .trim();
  }

  queryInteger(name: StatusFunction, ...args: ForeignArgument[]): number {
    return Number(this.query(name, ...args).readBigUInt64LE());
  }
}

export function loadDriver(): Driver | Unavailable {
  const ffi = loadFfi();
  if (!ffi) {
    const reason = `node:ffi is unavailable in Node ${process.versions.node}`;
    return { reason, cure: "Use Node 26 or later, without --no-experimental-ffi." };
  }
  if (!process.arch.endsWith("64"))
    return { reason: `${process.arch} is not a 64-bit architecture`, cure: "Use a 64-bit Node." };
  const libraryName = libraryNames[process.platform] ?? "libOpenCL.so.1";
  const signatures = getForeignSignatures();
  try {
    const { functions } = ffi.dlopen(libraryName, signatures);
    pinLibrary(ffi, libraryName);
    return new Driver(ffi, functions as unknown as OpenclFunctions, new ThreadPool({ libraryName, signatures }));
  } catch (error) {
    return {
      reason: `the OpenCL loader did not load: ${(error as Error).message}`,
      cure: "Install your GPU's driver. Linux also needs the loader (ocl-icd-libopencl1 on Debian and Ubuntu).",
    };
  }
}

/** Node unloads a library when its thread ends. A driver's threads would then run unmapped code. */
function pinLibrary(ffi: typeof nodeFfi, libraryName: string): void {
  if (process.platform === "win32") {
    const { functions } = ffi.dlopen("kernel32.dll", { LoadLibraryA: { arguments: ["string"], return: "pointer" } });
    functions.LoadLibraryA(libraryName);
  } else {
    const lazyBinding = 1;
    const { functions } = ffi.dlopen(null, { dlopen: { arguments: ["string", "int32"], return: "pointer" } });
    functions.dlopen(libraryName, lazyBinding);
  }
}
