/** What core's build thread runs for this backend. */
import { createVariantJob, type VariantJob } from "@ndrange/gpu-common";
import { runVariantPasses, type ShaderSpecification } from "../pipeline/shader-ir.ts";

export const buildVariant: VariantJob<ShaderSpecification> = createVariantJob(runVariantPasses);
