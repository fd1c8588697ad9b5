/** The C library's functions, through `node:ffi`. */
import type * as nodeFfi from "node:ffi";
import { loadFfi } from "@ndrange/core/ffi";
import { type ForeignFunctionName, type Signature, signatures } from "./signatures.ts";

/** `toFunction` is missing from Node's type declarations. */
export interface Library {
  getFunction<T>(name: string, signature: Signature): T;
  toFunction<T>(address: bigint, signature: Signature): T;
}

export const protections = { read: 1, write: 2, execute: 4 } as const;

/** MAP_PRIVATE | MAP_ANONYMOUS on Linux. */
const privateAnonymous = 0x22;
/** MADV_HUGEPAGE on Linux. */
const hugePageAdvice = 14;
const mapFailed = BigInt.asUintN(64, -1n);

export class ForeignFunctions {
  readonly ffi: typeof nodeFfi = loadFfi() as typeof nodeFfi;
  readonly library: Library = new this.ffi.DynamicLibrary(null) as unknown as Library;
  private readonly mmap = this.bind<bigint>("mmap");
  private readonly mprotect = this.bind<number>("mprotect");
  private readonly madvise = this.bind<number>("madvise");
  private readonly munmap = this.bind<number>("munmap");
  private readonly getCpu = this.bind<number>("sched_getcpu");
  /** The instruction cache of x86-64 is coherent. */
  private readonly clearCache = process.arch === "arm64" ? this.bind<void>("__clear_cache") : undefined;

  /** Copies `code` to new pages, which stop being writable before they become executable. Returns their address. */
  mapCode(code: Uint8Array): bigint {
    const size = BigInt(code.length);
    const address = this.mmap(0n, size, protections.read | protections.write, privateAnonymous, -1, 0n);
    if (address === mapFailed) throw new Error(`mmap failed for ${size} bytes of code`);
    this.ffi.exportArrayBufferView(code, address, code.length);
    if (!this.protect(address, size, protections.read | protections.execute)) {
      this.unmapCode(address, code.length);
      throw new Error("the system does not allow executable memory");
    }
    this.clearCache?.(address, address + size);
    return address;
  }

  unmapCode(address: bigint, size: number): void {
    this.munmap(address, BigInt(size));
  }

  /** Returns whether it succeeded. */
  protect(address: bigint, size: bigint, protection: number): boolean {
    return this.mprotect(address, size, protection) === 0;
  }

  /** A kernel without transparent huge pages refuses, which changes only the speed. */
  adviseHugePages(address: bigint, size: bigint): void {
    this.madvise(address, size, hugePageAdvice);
  }

  /** The processor that this thread runs on, or -1. */
  getProcessor(): number {
    return this.getCpu(0n);
  }

  private bind<T>(name: ForeignFunctionName): (...args: (bigint | number)[]) => T {
    return this.library.getFunction(name, signatures[name]);
  }
}
