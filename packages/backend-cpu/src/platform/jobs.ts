/** What core's build thread runs for this backend. */
import { serialize } from "node:v8";
import type { CompiledKernel } from "@ndrange/compiler";
import { packProgram } from "../native/runtime/messages.ts";
import { nativeTargets } from "../native/targets.ts";
import { generate } from "../pipeline/generate.ts";
import type { VariantCode, VariantJobInput } from "../runtime/variant.ts";

export function generateVariant(
  kernel: CompiledKernel,
  { facts, tiling, nativeSet, features }: VariantJobInput,
): VariantCode {
  const { procedure, lanes, ...module } = generate(
    kernel,
    facts,
    tiling,
    nativeSet && nativeTargets[nativeSet],
    features,
  );
  // Only the native code generator reads it, so the calling thread passes it on without decoding it.
  return { module, generatorInput: serialize(packProgram({ procedure, lanes })) };
}
