/** Runs a variant's passes on first use, or ahead of that on core's build thread. */
import type { CompiledKernel } from "@ndrange/compiler";
import { type MemoryObject, type PackedProcedure, packProcedure, unpackProcedure } from "@ndrange/compiler/ir";
import { getSharedObjects, voteMemory } from "@ndrange/compiler/passes";
import type { BuildJob, JobReference, JobRunner } from "@ndrange/core";
import { analyzeMemoryUsage } from "../analysis/usage.ts";
import { statusMemory } from "./guard-stores.ts";
import type { VariantIr, VariantSpecification } from "./variant-ir.ts";

interface PackedVariantIr extends Omit<VariantIr, "analysis"> {
  readonly procedure: PackedProcedure;
}

/** A backend's passes. */
export interface VariantPipeline<Specification extends VariantSpecification> {
  readonly run: (specification: Specification) => VariantIr;
  /** The module that exports `createVariantJob(run)` as `buildVariant`. */
  readonly jobsPath: string;
}

export type VariantJob<Specification> = BuildJob<Omit<Specification, "kernel">, PackedVariantIr>;

const getVariantObjects = (kernel: CompiledKernel): MemoryObject[] => [
  ...getSharedObjects(kernel),
  statusMemory,
  voteMemory,
];

export function createVariantJob<Specification extends VariantSpecification>(
  run: VariantPipeline<Specification>["run"],
): VariantJob<Specification> {
  return (kernel, input) => {
    const { analysis, ...rest } = run({ ...input, kernel } as Specification);
    return { ...rest, procedure: packProcedure(analysis.procedure, getVariantObjects(kernel)) };
  };
}

export class LazyVariantIr<Specification extends VariantSpecification = VariantSpecification> {
  private readonly pipeline: VariantPipeline<Specification>;
  private readonly specification: Specification;
  private cached: VariantIr | undefined;
  private pending: Promise<void> | undefined;

  constructor(pipeline: VariantPipeline<Specification>, specification: Specification) {
    this.pipeline = pipeline;
    this.specification = specification;
  }

  get value(): VariantIr {
    this.cached ??= this.pipeline.run(this.specification);
    return this.cached;
  }

  /** Once this resolves, `value` runs no pass. */
  async prepare(runJob: JobRunner): Promise<void> {
    if (this.cached) return;
    this.pending ??= this.load(runJob).finally(() => {
      this.pending = undefined;
    });
    await this.pending;
  }

  private async load(runJob: JobRunner): Promise<void> {
    const { kernel, ...input } = this.specification;
    const job: JobReference<typeof input, PackedVariantIr> = { path: this.pipeline.jobsPath, name: "buildVariant" };
    const { procedure, ...rest } = await runJob(job, input);
    this.cached ??= { ...rest, analysis: analyzeMemoryUsage(unpackProcedure(procedure, getVariantObjects(kernel))) };
  }
}
