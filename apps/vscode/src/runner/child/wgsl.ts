import { previewWgsl, webgpuTarget } from "@ndrange/backend-webgpu";
import { renderDiagnostics } from "@ndrange/compiler";
import type { Job, UnsavedTexts } from "../protocol.ts";
import { compileJob } from "./source.ts";

export function generateJobWgsl(job: Job, unsavedTexts: UnsavedTexts): string {
  const { kernel, diagnostics } = compileJob(job, unsavedTexts, webgpuTarget);
  if (!kernel) throw new Error(renderDiagnostics(diagnostics) || `There is no kernel ${job.launch.kernel} on webgpu.`);
  const [x, y = 1, z = 1] = job.launch.local ?? [];
  return previewWgsl(kernel, x === undefined ? undefined : [x, y, z]);
}
