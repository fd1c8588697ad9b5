/** What core's build thread runs for this backend. */
import { createVariantJob, type VariantJob, type VariantSpecification } from "@ndrange/gpu-common";
import { runVariantPasses } from "../passes.ts";

export const buildVariant: VariantJob<VariantSpecification> = createVariantJob(runVariantPasses);
