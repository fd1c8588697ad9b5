/** The part of building a shader that needs no device. */

import type { CompiledKernel } from "@ndrange/compiler";
import { hasSubGroupOperation } from "@ndrange/compiler/ir";
import { generalKernel } from "@ndrange/compiler/passes";
import { buildVariantIr, type VariantIr, type VariantSpecification } from "@ndrange/gpu-common";
import type { MemoryAnalysis } from "../wgsl/memory-analysis.ts";
import { selectBufferArrays } from "../wgsl/private-memory.ts";
import type { ArgumentBinding } from "../wgsl/storage.ts";
import { hasSoftwareArithmetic } from "./expand-software-floats.ts";
import { shaderPasses } from "./passes.ts";

export interface ShaderIr extends VariantIr {
  readonly analysis: MemoryAnalysis;
}

export interface ShaderSpecification extends VariantSpecification {
  readonly fusesMultiplyAdd?: boolean;
}

export function runPassPipeline(specification: ShaderSpecification): ShaderIr {
  return analyzeShader(runVariantPasses(specification), specification);
}

export function runVariantPasses(specification: ShaderSpecification): VariantIr {
  const { kernel, facts, fusesMultiplyAdd = false } = specification;
  let { coarseningConstraints } = specification;
  // Coarsening and unrolling gain nothing where arithmetic is the bottleneck, and a driver inlines every call.
  if (hasSoftwareArithmetic(generalKernel(kernel, facts.specializationConstants), fusesMultiplyAdd))
    coarseningConstraints = { ...coarseningConstraints, isLarge: false, oversubscription: 1 };
  return buildVariantIr(shaderPasses, { ...specification, coarseningConstraints, fusesMultiplyAdd });
}

export function analyzeShader(variantIr: VariantIr, specification: VariantSpecification): ShaderIr {
  const { analysis } = variantIr;
  const spilled = selectBufferArrays(analysis);
  const hasSubGroups = analysis.procedure.body.instructions.some(hasSubGroupOperation);
  const subGroupSize = hasSubGroups ? specification.deviceSubGroups?.size : undefined;
  return { ...variantIr, analysis: { ...analysis, spilled, subGroupSize } };
}

/** The layout for the most likely arguments: whole, distinct buffers, up to `bindingCount` of them. */
export function createDefaultBindingLayout(
  kernel: CompiledKernel,
  slotUsage: ShaderIr["slotUsage"],
  { bindingCount, localSize }: { readonly bindingCount: number; readonly localSize: number },
): Map<number, ArgumentBinding> {
  const bindingLayout = new Map<number, ArgumentBinding>();
  let buffers = 0;
  for (const { offset, space } of kernel.parameters.filter(({ offset }) => slotUsage.has(offset))) {
    if (space === "local") bindingLayout.set(offset, { kind: "local", size: localSize });
    else if (buffers < bindingCount) bindingLayout.set(offset, { kind: "buffer", binding: buffers++, start: "zero" });
  }
  return bindingLayout;
}
