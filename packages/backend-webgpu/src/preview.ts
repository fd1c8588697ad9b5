import { addImplicitParameters, type CompiledKernel, geometryOffsets } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { VariantCache } from "@ndrange/core/variants";
import { getGenericConstraints, predictConstraints } from "@ndrange/gpu-common";
import { preferredGroupSize } from "@ndrange/gpu-common/hardware";
import { createDefaultBindingLayout, runPassPipeline } from "./pipeline/shader-ir.ts";
import { emitShader } from "./wgsl/shader.ts";

const assumedLocalSize = 1024;

/**
 * Returns the WGSL of a kernel that was compiled for `webgpuTarget`, for display. It needs no device. This is the
 * generic variant, which a small launch with distinct buffers runs; a large launch is specialized for its arguments.
 */
export function previewWgsl(compiled: CompiledKernel, groupSize?: Triple): string {
  const kernel = addImplicitParameters(compiled);
  const size = kernel.requiredGroupSize ?? groupSize ?? [preferredGroupSize, 1, 1];
  const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
  argumentBuffer.set(size, geometryOffsets.localSize / 4);
  return new VariantCache<string>(kernel).get({
    argumentBuffer,
    specialize: false,
    build(facts) {
      const shaderIr = runPassPipeline({
        kernel,
        facts,
        coarseningConstraints: getGenericConstraints(size),
        accessConstraints: predictConstraints(kernel, size),
      });
      const { analysis, slotUsage } = shaderIr;
      const bindingLayout = createDefaultBindingLayout(kernel, slotUsage, {
        bindingCount: Infinity,
        localSize: assumedLocalSize,
      });
      const legend = kernel.parameters.flatMap(({ name, offset }) => {
        const binding = bindingLayout.get(offset);
        if (!binding) return [];
        const description =
          binding.kind === "buffer" ? `binding ${binding.binding + 1}` : `${binding.size} bytes assumed`;
        return `// ${name}: ${description}`;
      });
      const options = {
        argumentBufferSize: kernel.argumentBufferSize,
        localMemorySize: Infinity,
        arguments: bindingLayout,
      };
      const title = `// kernel ${kernel.name}, before a launch's sizes and arguments are folded in`;
      return [title, ...legend, "", emitShader(analysis, shaderIr.groupSize, options).code, ""].join("\n");
    },
  });
}
