/** The global and local sizes of a launch. */
import { at, type CompiledKernel } from "@ndrange/compiler";
import { axes } from "@ndrange/compiler/ir";
import type { Launch } from "../launch.ts";
import { getKernelUsage } from "./usage.ts";

export interface LaunchSizes {
  readonly global: readonly number[];
  /** Absent if the kernel does not depend on the group size. */
  readonly local: readonly number[] | undefined;
  readonly offset: readonly number[] | undefined;
  /** The problem size, before rounding up to whole groups. */
  readonly work: readonly number[];
}

/** Constraints on the problem size, derived from the specified arguments. */
export interface WorkHints {
  getSize(axis: number, dimensions: number): number | undefined;
  /** True if the kernel receives the problem size as an argument, so the global size may exceed it. */
  allowsPadding(axis: number, dimensions: number): boolean;
}

/** Size per axis, indexed by the number of dimensions minus 1. */
const defaultGlobalSizes = [1024, 256, 32];
const defaultLocalSizes = [256, 16, 4];
const minGroupSize = 16;

/** The sizes to try, with the largest groups first. */
export function getCandidateSizes(kernel: CompiledKernel, launch: Launch, hints?: WorkHints): LaunchSizes[] {
  const usage = getKernelUsage(kernel);
  const required = kernel.requiredGroupSize;
  const requiredAxes = (required?.findLastIndex((size) => size > 1) ?? 0) + 1;
  const { offset } = launch;
  const dimensions = (launch.global ?? launch.local ?? offset)?.length ?? Math.max(usage.dimensions, requiredAxes);
  const defaultSize = at(defaultGlobalSizes, dimensions - 1);
  const work =
    launch.global ?? axes.slice(0, dimensions).map((axis) => hints?.getSize(axis, dimensions) ?? defaultSize);
  function roundUpToGroups(local: readonly number[] | undefined): LaunchSizes {
    const global = work.map((size, axis) => Math.ceil(size / (local?.[axis] ?? 1)) * (local?.[axis] ?? 1));
    return { global: launch.global ?? global, local, offset, work };
  }

  const fixed = launch.local ?? required?.slice(0, dimensions);
  if (fixed || !usage.usesGroups) return [roundUpToGroups(fixed)];
  // Work-items that differ only on an axis whose local id is unused would access the same local memory address.
  const groupedAxes = [...work.keys()].filter((axis) => usage.localAxes.size === 0 || usage.localAxes.has(axis));
  const candidates: LaunchSizes[] = [];
  let side = defaultLocalSizes[groupedAxes.length - 1] ?? 1;
  function getLocalSize(size: number, axis: number): number {
    if (!groupedAxes.includes(axis)) return 1;
    // The lowest set bit of `size | side` is the largest power of two that divides both.
    return !launch.global && hints?.allowsPadding(axis, dimensions) ? side : (size | side) & -(size | side);
  }
  for (; candidates.length === 0 || side ** groupedAxes.length >= minGroupSize; side /= 2)
    candidates.push(roundUpToGroups(work.map(getLocalSize)));
  return candidates;
}
