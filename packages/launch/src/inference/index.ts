/** Completes a launch from a kernel's code, and from the types and names of its parameters. It does no I/O. */
import { at, type CompiledKernel, computeProduct, type PointerParameter } from "@ndrange/compiler";
import type { Launch } from "../launch.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";
import { inferAxisOrder, inferSizeFromGuard } from "./axes.ts";
import { inferWorkItemCounts, shrinkToBounds } from "./fit.ts";
import { getCandidateSizes } from "./geometry.ts";
import { findChannelKinds } from "./images.ts";
import { resolveLength, type SizedMemory } from "./lengths.ts";
import { chooseGroups, computeLocalBytes } from "./local-memory.ts";
import { createMemoryDescriptor } from "./memory.ts";
import { isSize } from "./scalars.ts";
import { createTrial, type Trial } from "./trial.ts";
import { getKernelUsage } from "./usage.ts";
import { estimateWork } from "./work.ts";

/** The maps are keyed by parameter name. */
export interface InferredLaunch extends Trial {
  readonly localBytes: ReadonlyMap<string, number>;
  readonly sizedMemories: ReadonlyMap<string, SizedMemory>;
}

/** The built-in calls in the program's `source` indicate the image formats. */
export function inferLaunch(
  kernel: CompiledKernel,
  launch: Launch,
  specified: readonly SpecifiedArgument[],
  { source, localMemorySize }: { readonly source: string; readonly localMemorySize: number },
): InferredLaunch {
  const defaults = createTrial({ kernel, specified, sizes: at(getCandidateSizes(kernel, launch), 0) });
  const getStride = ({ object }: PointerParameter): number => defaults.extents.getStride(object);
  const getChannelKinds = (name: string): string[] => findChannelKinds(source, kernel.location.line, name);
  const hints = { usage: getKernelUsage(kernel), getStride, getChannelKinds };
  const memories = specified.flatMap((each) => (each.kind === "memory" ? createMemoryDescriptor(each, hints) : []));

  const probe = { kernel, launch, specified };
  const dimensions = defaults.sizes.global.length;
  let work = estimateWork(specified, memories, getStride);
  if (dimensions === 2) work = inferAxisOrder(work, probe);
  if (dimensions === 1 && !launch.global) {
    const others = specified.filter((each) => !isSize(each));
    work = inferSizeFromGuard(work, probe) ?? estimateWork(others, memories, getStride);
  }

  const exceedsGlobal = computeProduct(work.logicalShape ?? []) > computeProduct(launch.global ?? [Infinity]);
  const logicalShape = exceedsGlobal ? undefined : work.logicalShape;
  const candidates = getCandidateSizes(kernel, launch, work).map((sizes) =>
    createTrial({ kernel, specified, sizes, logicalShape, memories }),
  );
  const trial = shrinkToBounds(inferWorkItemCounts(chooseGroups(candidates)));
  const sizedMemories = new Map(trial.memories.map((memory) => [memory.parameter.name, resolveLength(memory, trial)]));
  return { ...trial, localBytes: computeLocalBytes(trial, localMemorySize), sizedMemories };
}
