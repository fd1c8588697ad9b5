import { control, controlAddress, stops } from "../../memory-map.ts";
import type { SimdTarget } from "../../simd-target.ts";
import { nativeTargets } from "../targets.ts";
import type { GeneratorThread } from "./generator-thread.ts";
import type { GeneratorInput, NativeInstructionSet, NativeLinkage, NativeTier, NativeVariant } from "./interface.ts";
import { makeReservationReadable } from "./reservation.ts";
import { signatures } from "./signatures.ts";
import { getLinker } from "./trampoline.ts";
import { Variant, type VariantOwner } from "./variant.ts";

interface CodePages {
  readonly address: bigint;
  readonly size: number;
}

const maximumMemorySize = 2n ** 32n;

const createSharedAddress = (): BigUint64Array => new BigUint64Array(new SharedArrayBuffer(8));

/** The tiers whose workers may be in native code. */
const runningTiers = new Set<Tier>();
let hasExitListener = false;

export class Tier implements NativeTier, VariantOwner {
  readonly instructionSet: NativeInstructionSet;
  readonly target: SimdTarget;
  readonly generator: GeneratorThread;
  /** Code addresses are kept out of the memory that kernels write. */
  readonly linkage: NativeLinkage = {
    trampoline: createSharedAddress(),
    memory: createSharedAddress(),
    entry: createSharedAddress(),
    ffiModule: "node:ffi",
    signatures,
  };
  memoryAddress = 0n;
  /** Undefined once closed. */
  private memory: WebAssembly.Memory | undefined;
  private obstacle: string | undefined;
  private hasRequestedHugePages = false;
  private runningVariant: Variant | undefined;
  private readonly mappedCode = new Set<CodePages>();
  /** A running job refers to its variant, so no thread can be in the code of a collected one. */
  private readonly finalizer = new FinalizationRegistry<CodePages>((pages) => this.unloadCode(pages));

  constructor(instructionSet: NativeInstructionSet, memory: WebAssembly.Memory, generator: GeneratorThread) {
    this.instructionSet = instructionSet;
    this.target = nativeTargets[instructionSet];
    this.memory = memory;
    this.generator = generator;
  }

  /** A worker thread runs no listener when it is terminated, and then waits for its own workers. */
  get canStopOnExit(): boolean {
    return process.getBuiltinModule("node:worker_threads").isMainThread;
  }

  activate(): string | undefined {
    if (!this.memory) return "the context is released";
    if (this.memoryAddress !== 0n || this.obstacle !== undefined) return this.obstacle;
    try {
      const { functions, trampolineAddress } = getLinker();
      this.memoryAddress = makeReservationReadable(functions, this.memory);
      Atomics.store(this.linkage.trampoline, 0, trampolineAddress);
      Atomics.store(this.linkage.memory, 0, this.memoryAddress);
      listenForExit();
    } catch (error) {
      this.obstacle = (error as Error).message;
    }
    return this.obstacle;
  }

  warmUp(): void {
    if (this.obstacle !== undefined) return;
    try {
      this.generator.start();
    } catch {
      // The first request retries, and reports the error.
    }
  }

  requestHugePages(): void {
    if (this.hasRequestedHugePages || this.activate() !== undefined) return;
    this.hasRequestedHugePages = true;
    // The advice outlasts the changes of protection by which the memory grows.
    getLinker().functions.adviseHugePages(this.memoryAddress, maximumMemorySize);
  }

  getProcessor(): number {
    return getLinker().functions.getProcessor();
  }

  pollGenerator(): void {
    this.generator.poll();
  }

  createVariant(program: GeneratorInput): NativeVariant {
    return new Variant(this, program);
  }

  setRunningVariant(variant: NativeVariant | undefined): void {
    this.runningVariant = variant as Variant | undefined;
    Atomics.store(this.linkage.entry, 0, this.runningVariant?.entry ?? 0n);
    if (variant) runningTiers.add(this);
    else runningTiers.delete(this);
  }

  loadCode(variant: Variant, code: Uint8Array): bigint {
    if (!this.memory) return 0n;
    const pages = { address: getLinker().functions.mapCode(code), size: code.length };
    this.mappedCode.add(pages);
    this.finalizer.register(variant, pages);
    if (variant === this.runningVariant) Atomics.store(this.linkage.entry, 0, pages.address);
    return pages.address;
  }

  /** Makes the running job's loops return. */
  stopJob(): void {
    if (this.memory) Atomics.store(new Int32Array(this.memory.buffer, controlAddress), control.stop, stops.aborted);
  }

  close(): void {
    this.memory = undefined;
    this.generator.dropTasks((task) => task instanceof Variant && task.owner === this);
    for (const pages of this.mappedCode) this.unloadCode(pages);
  }

  private unloadCode(pages: CodePages): void {
    if (this.mappedCode.delete(pages)) getLinker().functions.unmapCode(pages.address, pages.size);
  }
}

/** Node waits for its workers at exit, and cannot interrupt one that is in native code. */
function listenForExit(): void {
  if (hasExitListener) return;
  hasExitListener = true;
  process.prependListener("exit", () => {
    for (const tier of runningTiers) tier.stopJob();
  });
}
