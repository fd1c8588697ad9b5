/** Explains how the CPU backend vectorizes each kernel. This requires lowering, which is slow for large kernels. */
import type { Explanation } from "@ndrange/backend-cpu";
import { type CompileOptions, compile } from "@ndrange/compiler";
import type { Location } from "@ndrange/compiler/ir";

export interface KernelExplanation extends Explanation {
  readonly kernel: string;
  readonly location: Location;
}

/** Empty if `source` does not compile for the CPU. If `kernelName` is set, only that kernel is explained. */
export async function explainSource(
  source: string,
  options: Omit<CompileOptions, "target">,
  kernelName?: string,
): Promise<KernelExplanation[]> {
  const { cpuTarget, explainKernel } = await import("@ndrange/backend-cpu");
  const { kernels = [] } = compile(source, { ...options, target: cpuTarget });
  return kernels
    .filter(({ name }) => kernelName === undefined || name === kernelName)
    .map((kernel) => ({ kernel: kernel.name, location: kernel.location, ...explainKernel(kernel) }));
}

export function renderExplanations(explanations: readonly KernelExplanation[]): string {
  const formatPosition = ({ file, line, column }: Location): string => `${file}:${line}:${column}`;
  return explanations
    .flatMap(({ kernel, location, summary, remarks }) => [
      `${formatPosition(location)}: ${kernel}: on cpu it ${summary}\n`,
      ...remarks.map((remark) => `  ${formatPosition(remark.location)}: ${remark.message}\n`),
    ])
    .join("");
}
