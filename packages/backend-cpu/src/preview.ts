import { addImplicitParameters, type CompiledKernel, geometryOffsets, type LaunchFacts } from "@ndrange/compiler";
import { VariantCache } from "@ndrange/core/variants";
import { generate } from "./pipeline/generate.ts";
import { chooseTypicalTiling, type Tiling } from "./pipeline/tiles.ts";

/**
 * Returns the WebAssembly module of a kernel that was compiled for `cpuTarget`, for inspection. It needs no context.
 * This is the generic variant, which a small launch with distinct buffers runs.
 */
export function previewWasm(compiled: CompiledKernel): Uint8Array {
  return buildGenericVariant(compiled, (kernel, facts, tiling) => generate(kernel, facts, tiling).code);
}

export function buildGenericVariant(
  compiled: CompiledKernel,
  build: (kernel: CompiledKernel, facts: LaunchFacts, tiling: Tiling) => Uint8Array,
): Uint8Array {
  const kernel = addImplicitParameters(compiled);
  const tiling = chooseTypicalTiling(kernel);
  const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
  argumentBuffer.set(tiling.size, geometryOffsets.localSize / 4);
  return new VariantCache<Uint8Array>(kernel).get({
    argumentBuffer,
    specialize: false,
    build: (facts) => build(kernel, facts, tiling),
  });
}
