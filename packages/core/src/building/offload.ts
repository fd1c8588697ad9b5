/** Decides which builds and kernels are large enough to leave the calling thread. */
import {
  addImplicitParameters,
  type CompiledKernel,
  type compile,
  getImageModes,
  LoweringError,
} from "@ndrange/compiler";
import { unpackProcedure } from "@ndrange/compiler/ir";
import { getKernelTraits, getSharedObjects, measureCallTree, setGenericKernel } from "@ndrange/compiler/passes";
import { buildThreadPath, canUseWorker, loadBuildService } from "#platform";
import type { Geometry } from "../adapter.ts";
import type { Kernel } from "../api/kernel.ts";
import type { Build, BuildOptions } from "../api/program.ts";
import { type BuildRequest, buildWithCompiler, type ProgramOrigin, readInclude } from "../runtime/build.ts";
import { setAddressExposure } from "../runtime/persistent-addresses.ts";
import type { PackedGenericKernel } from "./generic-job.ts";
import type { JobReference, JobRunner } from "./job.ts";
import { yieldToEventLoop } from "./yield.ts";

/** Below these limits, starting the build thread would take longer than the work itself. */
const maximumInlineTextLength = 32_768;
const maximumInlineInstructions = 8000;

const genericJob: JobReference<ReadonlyMap<number, number>, PackedGenericKernel> = {
  path: buildThreadPath,
  name: "buildGenericKernel",
};

/** The programs whose typed trees are not on this thread. */
const offThreadOrigins = new WeakSet<ProgramOrigin>();

class LargeSourceError extends Error {}

/** Builds a small program on the calling thread, and a large one on the build thread. */
export async function buildWithoutStalling(compileProgram: typeof compile, request: BuildRequest): Promise<Build> {
  const { source, target } = request;
  // Later stages repeat the build, and the caller may have changed its options by then.
  const options: BuildOptions = JSON.parse(JSON.stringify(request.options));
  let textLength = 0;
  const countText = (text: string | undefined): string | undefined => {
    textLength += text?.length ?? 0;
    if (textLength > maximumInlineTextLength && canUseWorker(buildThreadPath)) throw new LargeSourceError();
    return text;
  };
  try {
    for (const each of [{ ...options, source }, ...(options.link ?? [])]) {
      const texts = typeof each === "string" ? [each] : [each.source, ...Object.values(each.files ?? {})];
      texts.forEach(countText);
    }
    return buildWithCompiler(compileProgram, { source, target, options }, (path) => countText(readInclude(path)));
  } catch (error) {
    if (!(error instanceof LargeSourceError)) throw error;
  }
  const build = await (await loadBuildService()).buildOffThread({ source, target, options });
  offThreadOrigins.add(build.origin);
  return build;
}

/** Returns undefined if the calling thread should generate the code of `kernel`. */
export function getOffloader({ context, program, compiled }: Kernel): KernelOffloader | undefined {
  if (!context.backend.offloadsBuilds) return undefined;
  if (!program.offloaders.has(compiled)) program.offloaders.set(compiled, createOffloader(program.origin, compiled));
  return program.offloaders.get(compiled);
}

function createOffloader(origin: ProgramOrigin, kernel: CompiledKernel): KernelOffloader | undefined {
  const isLarge = offThreadOrigins.has(origin) || (hasManyInstructions(kernel) && canUseWorker(buildThreadPath));
  return isLarge ? new KernelOffloader(origin, kernel) : undefined;
}

function hasManyInstructions(kernel: CompiledKernel): boolean {
  try {
    return measureCallTree(kernel.getEntry()).unspecializedSize > maximumInlineInstructions;
  } catch (error) {
    // A kernel that can't be lowered reports that when it runs.
    if (error instanceof LoweringError) return false;
    throw error;
  }
}

/** Runs the jobs of one large kernel. */
export class KernelOffloader {
  readonly runJob: JobRunner;
  /** Whether the generic kernel for the default image modes, which is loaded first, is on this thread. */
  isLoaded = false;
  readonly #kernel: CompiledKernel;
  /** By image modes. A load that has succeeded is undefined. */
  readonly #loads = new Map<string, Promise<void> | undefined>();

  constructor(origin: ProgramOrigin, kernel: CompiledKernel) {
    this.#kernel = kernel;
    this.runJob = async (job, input) => (await loadBuildService()).runJob(origin, kernel.name, job, input);
  }

  /**
   * Brings the generic kernel to this thread, for the image modes in `argumentBuffer` or else the default ones. Returns
   * undefined if it is here. It also runs the analyses that planning a launch of `geometry` needs, one in each task.
   */
  loadGenericKernel(argumentBuffer?: Int32Array, geometry?: Geometry): Promise<void> | undefined {
    const modes = getImageModes(this.#kernel.parameters, (offset) => argumentBuffer?.[offset / 4]);
    return this.#loads.getOrInsertComputed([...modes.values()].join(), (key) => this.#load(key, modes, geometry));
  }

  async #load(key: string, modes: ReadonlyMap<number, number>, geometry: Geometry | undefined): Promise<void> {
    const kernel = this.#kernel;
    try {
      const { procedure, exposure } = await this.runJob(genericJob, modes);
      const backendKernel = addImplicitParameters(kernel);
      const generic = unpackProcedure(procedure, getSharedObjects(backendKernel));
      for (const view of [kernel, backendKernel]) setGenericKernel(view, modes, generic);
      setAddressExposure(kernel, exposure);
      if (geometry) {
        const traits = getKernelTraits(backendKernel);
        await yieldToEventLoop();
        traits.chooseLaneAxis(geometry);
        await yieldToEventLoop();
      }
      this.#loads.set(key, undefined);
      this.isLoaded = true;
    } catch (error) {
      this.#loads.delete(key);
      throw error;
    }
  }
}
