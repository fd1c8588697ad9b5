import type { CompiledKernel, LaunchFacts } from "@ndrange/compiler";
import type { JobReference, JobRunner } from "@ndrange/core";
import { platform } from "#platform";
import type { GeneratorInput, NativeInstructionSet, NativeTier } from "../native/runtime/interface.ts";
import { generate, type WasmCode } from "../pipeline/generate.ts";
import type { Tiling } from "../pipeline/tiles.ts";
import { type EngineFeatures, getEngineFeatures } from "../wasm/features.ts";
import type { Heap } from "./heap.ts";
import { Program } from "./program.ts";

/** Everything that a variant's code depends on, besides its kernel. */
export interface VariantRequest {
  readonly facts: LaunchFacts;
  readonly tiling: Tiling;
  /** The instruction set that the gang is chosen for, by default WebAssembly. */
  readonly nativeSet: NativeInstructionSet | undefined;
}

export interface VariantCode {
  readonly module: WasmCode;
  readonly generatorInput: GeneratorInput;
}

export interface VariantJobInput extends VariantRequest {
  readonly features: EngineFeatures;
}

const generateJob: JobReference<VariantJobInput, VariantCode> = {
  path: platform.jobsPath,
  name: "generateVariant",
};

/** A variant whose code is generated on demand, on either thread. */
export class Variant {
  private readonly heap: Heap;
  private readonly kernel: CompiledKernel;
  private readonly tier: NativeTier | undefined;
  private readonly request: VariantRequest;
  private loaded: Program | undefined;
  private pending: Promise<void> | undefined;

  constructor(heap: Heap, kernel: CompiledKernel, tier: NativeTier | undefined, request: VariantRequest) {
    this.heap = heap;
    this.kernel = kernel;
    this.tier = tier;
    this.request = request;
  }

  /** Generates the code on this thread, unless `prepare` has ended. */
  get program(): Program {
    if (this.loaded) return this.loaded;
    const { facts, tiling, nativeSet } = this.request;
    // A specialized variant will need native code, and the generator's thread can start meanwhile.
    if (nativeSet) this.tier?.warmUp();
    const { procedure, lanes, ...module } = generate(this.kernel, facts, tiling, nativeSet && this.tier?.target);
    return this.load({ module, generatorInput: { procedure, lanes } });
  }

  /** Generates the code on the build thread. Returns undefined if it exists. */
  prepare(runJob: JobRunner): Promise<void> | undefined {
    if (this.loaded) return undefined;
    this.pending ??= runJob(generateJob, { ...this.request, features: getEngineFeatures() })
      .then((code) => {
        const { native } = this.load(code);
        if (this.request.nativeSet) native?.loadFromCache();
      })
      .finally(() => {
        this.pending = undefined;
      });
    return this.pending;
  }

  private load({ module, generatorInput }: VariantCode): Program {
    this.loaded ??= new Program(this.heap, this.kernel.name, module, this.tier?.createVariant(generatorInput));
    return this.loaded;
  }
}
