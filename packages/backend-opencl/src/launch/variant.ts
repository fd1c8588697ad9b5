import { at, LruCache, type PointerParameter } from "@ndrange/compiler";
import type { JobRunner, PointerBinding } from "@ndrange/core";
import {
  type GpuVariant,
  LazyVariantIr,
  LoadProver,
  type SpilledArrays,
  selectSpilledArrays,
  type VariantIr,
  type VariantSpecification,
} from "@ndrange/gpu-common";
import { jobsPath } from "#platform";
import { runVariantPasses } from "../passes.ts";
import { vectorSize } from "../source/memory-model.ts";
import { emitProgram } from "../source/program.ts";
import type { ArgumentLayout } from "../source/storage.ts";
import { Executable } from "./executable.ts";
import type { LaunchResources } from "./resources.ts";

/** The private arrays that stay in the driver's private memory. A CPU driver may put a whole group's on one stack. */
const privateBudgets = { perGpuThread: 16 * 2 ** 10, perCpuGroup: 2 ** 20 };

/** A kernel specialized for some launch facts. Its passes run on first use. It has an executable for each argument layout. */
export class Variant implements GpuVariant {
  isBuilt = false;
  private readonly resources: LaunchResources;
  private readonly specification: VariantSpecification;
  private readonly lazyIr: LazyVariantIr;
  readonly pointers: readonly PointerParameter[];
  private readonly executables = new LruCache<string, Executable>(32);
  private cached: { readonly ir: VariantIr; readonly spilled: SpilledArrays; readonly prover?: LoadProver } | undefined;

  constructor(resources: LaunchResources, specification: VariantSpecification) {
    this.resources = resources;
    this.specification = specification;
    this.lazyIr = new LazyVariantIr({ run: runVariantPasses, jobsPath }, specification);
    this.pointers = specification.kernel.parameters.filter((parameter) => parameter.kind === "pointer");
  }

  prepareIr(runJob: JobRunner): Promise<void> {
    return this.lazyIr.prepare(runJob);
  }

  get isSpecialized(): boolean {
    return this.specification.coarseningConstraints.isLarge;
  }

  get ir(): VariantIr {
    return this.runPasses().ir;
  }

  get spilled(): SpilledArrays {
    return this.runPasses().spilled;
  }

  /** Starts the executable's build if it is new. Without an `argumentBuffer`, all its loads are clamped. */
  getExecutable(bindings: readonly PointerBinding[], argumentBuffer?: Int32Array): Executable {
    const { ir, spilled, prover } = this.runPasses();
    const provedLoads = argumentBuffer && prover?.getProvedLoads(argumentBuffer);
    let key = provedLoads ? "proved" : "clamped";
    for (const binding of bindings) key += ` ${binding.kind === "local" ? binding.size : getStartAlignment(binding)}`;
    return this.executables.getOrInsertComputed(key, () => {
      const { kernel, facts } = this.specification;
      const layouts = bindings.map((binding, index): [number, ArgumentLayout] => [
        at(this.pointers, index).offset,
        binding.kind === "local" ? binding : { kind: "buffer", startAlignment: getStartAlignment(binding) },
      ]);
      const source = emitProgram(kernel, ir, {
        capabilities: this.resources.device.capabilities,
        arguments: new Map(layouts),
        disjointBuffers: facts.disjointBuffers,
        spilled,
        isProved: (load) => provedLoads?.has(load) ?? false,
      });
      return new Executable(this.resources, source);
    });
  }

  private runPasses(): NonNullable<Variant["cached"]> {
    if (this.cached) return this.cached;
    const ir = this.lazyIr.value;
    const [x, y, z] = ir.groupSize;
    const { isCpu } = this.resources.device.capabilities;
    const budget = isCpu ? privateBudgets.perCpuGroup / (x * y * z) : privateBudgets.perGpuThread;
    const spilled = selectSpilledArrays(ir.analysis.usage.keys(), budget, 8);
    // A small launch gains less from unclamped loads than the proof would cost.
    const prover = this.isSpecialized ? new LoadProver(ir) : undefined;
    this.cached = { ir, spilled, prover };
    return this.cached;
  }
}

function getStartAlignment(binding: PointerBinding): number {
  return binding.kind === "buffer" ? Math.min(vectorSize, binding.offset & -binding.offset) : 0;
}
