import { DiskCache } from "@ndrange/core/cache";
import { decodeEntry, locateCode } from "./code-cache.ts";
import type { GenerationTask, GeneratorThread } from "./generator-thread.ts";
import type { GeneratorInput, NativeInstructionSet, NativeVariant } from "./interface.ts";
import { type GenerationRequest, type GenerationResult, packProgram } from "./messages.ts";
import { getLinker } from "./trampoline.ts";

/** The services of the tier that a variant belongs to. */
export interface VariantOwner {
  readonly instructionSet: NativeInstructionSet;
  readonly generator: GeneratorThread;
  readonly memoryAddress: bigint;
  activate(): string | undefined;
  /** Maps `code` for the lifetime of `variant`. Returns its entry point, or 0 if the tier is closed. */
  loadCode(variant: Variant, code: Uint8Array): bigint;
}

/** Whether this process has waited for code only to cache it. It does so once, to bound the delay of its exit. */
let hasFilledCache = false;

export class Variant implements NativeVariant, GenerationTask {
  readonly owner: VariantOwner;
  status: NativeVariant["status"] = "absent";
  error: unknown;
  /** 0 until `status` is "ready". */
  entry = 0n;
  /** Released once generation has ended. */
  private program: GeneratorInput | undefined;
  private completion: PromiseWithResolvers<void> | undefined;

  constructor(owner: VariantOwner, program: GeneratorInput) {
    this.owner = owner;
    this.program = program;
  }

  get isAwaited(): boolean {
    return this.completion !== undefined;
  }

  loadFromCache(): void {
    const { owner, program } = this;
    if (this.status !== "absent" || !(program instanceof Uint8Array)) return;
    const entry = locateCode(owner.generator.scriptPath, owner.instructionSet, program);
    if (!entry) return;
    const cache = new DiskCache(entry.directory);
    const contents = cache.read(entry.key);
    if (contents) {
      this.complete(owner.activate() === undefined ? decodeEntry(contents) : {});
    } else if (cache.recordMiss(entry.key) && !hasFilledCache) {
      // An earlier process exited before it had the code, and every later one would too.
      hasFilledCache = true;
      void this.waitForCode();
    }
  }

  request(): void {
    if (this.status === "absent") this.submit();
  }

  async waitForCode(): Promise<void> {
    if (!this.program) return;
    this.completion ??= Promise.withResolvers();
    const { promise } = this.completion;
    this.submit();
    await promise;
  }

  run(argumentBuffer: number, constants: number, scratch: number, firstTile: number, endTile: number): number {
    const { memoryAddress } = this.owner;
    return getLinker().callTrampoline(
      memoryAddress,
      argumentBuffer,
      constants,
      scratch,
      firstTile,
      endTile,
      this.entry,
    );
  }

  createRequest(): GenerationRequest {
    const input = this.program as GeneratorInput;
    return {
      program: input instanceof Uint8Array ? input : packProgram(input),
      instructionSet: this.owner.instructionSet,
    };
  }

  complete(result?: GenerationResult): void {
    if (result) this.loadResult(result);
    else this.status = "absent";
    this.completion?.resolve();
    this.completion = undefined;
  }

  private submit(): void {
    this.status = "pending";
    if (this.owner.activate() === undefined) this.owner.generator.submit(this);
    else this.complete({});
  }

  private loadResult({ code, error }: GenerationResult): void {
    this.program = undefined;
    this.error = error;
    try {
      if (code) this.entry = this.owner.loadCode(this, code);
    } catch (loadError) {
      this.error = loadError;
    }
    this.status = this.entry === 0n ? "failed" : "ready";
  }
}
