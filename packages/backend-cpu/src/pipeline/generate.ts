import type { CompiledKernel, LaunchFacts } from "@ndrange/compiler";
import type { Check } from "@ndrange/compiler/ir";
import { NDRangeError } from "@ndrange/core";
import type { SimdTarget } from "../simd-target.ts";
import { type EmittedModule, emitModule } from "../wasm/emit.ts";
import { type EngineFeatures, getEngineFeatures } from "../wasm/features.ts";
import { WasmLimitError } from "../wasm/module.ts";
import { createWasmTarget } from "../wasm/target.ts";
import type { MemoryLayout } from "./assign-addresses.ts";
import { buildGangProgram, type GangProgram } from "./gang-program.ts";
import type { Tiling } from "./tiles.ts";
import { buildLegalFunction } from "./vector-passes.ts";

export interface WasmCode extends MemoryLayout, EmittedModule {
  readonly failures: readonly Check["failure"][];
}

/** A variant as WebAssembly, with the scalar IR from which other tiers can be generated. */
export interface Generated extends GangProgram, WasmCode {}

/** The tile counts along x and y follow the argument buffer. */
export const tileCountsSize = 16;

/** `nativeTarget` is the tier that will replace this code, if any. */
export function generate(
  kernel: CompiledKernel,
  facts: LaunchFacts,
  tiling: Tiling,
  nativeTarget?: SimdTarget,
  features: EngineFeatures = getEngineFeatures(),
): Generated {
  const program = buildGangProgram(kernel, facts, tiling, nativeTarget);
  const legal = buildLegalFunction(program, createWasmTarget(features));
  try {
    return { ...program, ...emitModule(legal, features), failures: legal.failures };
  } catch (error) {
    if (!(error instanceof WasmLimitError)) throw error;
    throw new NDRangeError("BUILD_PROGRAM_FAILURE", `kernel '${kernel.name}' ${error.message}`);
  }
}
