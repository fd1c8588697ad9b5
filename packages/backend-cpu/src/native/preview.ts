/** `@ndrange/backend-cpu/native-preview`: a separate entry, so that programs do not load the native backends. */
import type { CompiledKernel } from "@ndrange/compiler";
import { buildGangProgram } from "../pipeline/gang-program.ts";
import { buildLegalFunction } from "../pipeline/vector-passes.ts";
import { buildGenericVariant } from "../preview.ts";
import { nativeBackends } from "./backends.ts";
import { generateNativeCode, nativePasses } from "./generate.ts";
import type { NativeInstructionSet } from "./runtime/interface.ts";

export const nativePassNames: readonly string[] = nativePasses.passes.map(({ name }) => name);

/** Returns the machine code of a kernel's generic variant, for inspection. This machine need not have `instructionSet`. */
export function previewNativeCode(compiled: CompiledKernel, instructionSet: NativeInstructionSet): Uint8Array {
  const backend = nativeBackends[instructionSet];
  return buildGenericVariant(compiled, (kernel, facts, tiling) => {
    const program = buildGangProgram(kernel, facts, tiling, backend.target);
    return generateNativeCode(buildLegalFunction(program, backend.target), backend).code;
  });
}
