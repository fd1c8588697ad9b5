/**
 * The resources that a kernel's work-group needs. It requires no device, so an editor can show the figure that a launch
 * is checked against.
 */
import { alignUp, type CompiledKernel, getSubGroupSize, type Target } from "@ndrange/compiler";
import { getAccess, hasBarrier, type MemoryObject, type Procedure, walk } from "@ndrange/compiler/ir";
import { createExchangeMemory, generalKernel, makeBarriersUniform } from "@ndrange/compiler/passes";
import type { DeviceLimits } from "./adapter.ts";
import { LocalArgument } from "./arguments/kinds.ts";
import { toNDRangeError } from "./error.ts";

export interface LocalMemoryUse {
  /** `overhead` is what the compiler adds. */
  readonly kind: "variable" | "argument" | "overhead";
  readonly name: string;
  readonly size: number;
}

export interface WorkGroupInfo {
  /** The bytes of local memory that one group needs. */
  readonly localMemorySize: number;
  /** On `opencl`, after `compile` or a small launch: the driver's `CL_KERNEL_LOCAL_MEM_SIZE`. */
  readonly driverLocalMemorySize?: number;
  /** The breakdown of `localMemorySize`. */
  readonly localMemory: readonly LocalMemoryUse[];
  /** The bytes of one work-item's arrays and structs that can't be kept in registers. */
  readonly privateMemorySize: number;
  /** The maximum number of work-items in a group. */
  readonly maxWorkGroupSize: number;
  /** The number of work-items in a group that the device prefers. */
  readonly preferredWorkGroupSize: number;
}

export interface LocalMemoryQuery {
  readonly target: Target;
  /** The build's `uniformGroups`. When false, the figure allows for a smaller last group. */
  readonly uniformGroups: boolean;
  /** Only the `local()` arguments are used; omitted ones count as 0 bytes. */
  readonly args?: readonly unknown[];
  /** The most work-items in a group, for a kernel without `reqd_work_group_size`. */
  readonly itemCount?: number;
}

export interface WorkGroupQuery extends LocalMemoryQuery {
  readonly limits: Pick<DeviceLimits, "maxWorkGroupSize">;
  /** The driver's figure, without the `local` arguments. */
  readonly driverLocalMemorySize?: number;
}

/** The barrier fallback's vote word is a separate variable, which WebGPU rounds up to this size. */
const voteSize = 16;
const defaultGroupSize = 64;
const typicalMaximumGroupSize = 1024;

export function workGroupInfoOf(kernel: CompiledKernel, query: WorkGroupQuery): WorkGroupInfo {
  const { target, limits, driverLocalMemorySize } = query;
  const localMemory = getLocalMemoryUses(kernel, { ...query, itemCount: limits.maxWorkGroupSize });
  const required = kernel.requiredGroupSize?.reduce((items, size) => items * size);
  const maxWorkGroupSize = Math.min(required ?? Infinity, limits.maxWorkGroupSize);
  const argumentSize = sumSizes(localMemory.filter(({ kind }) => kind === "argument"));
  return {
    localMemorySize: sumSizes(localMemory),
    ...(driverLocalMemorySize !== undefined && { driverLocalMemorySize: driverLocalMemorySize + argumentSize }),
    localMemory,
    privateMemorySize: computePrivateMemorySize(lowerKernel(kernel)),
    maxWorkGroupSize,
    preferredWorkGroupSize: Math.min(required ?? target.preferredGroupSize ?? defaultGroupSize, maxWorkGroupSize),
  };
}

export function getLocalMemoryUses(
  kernel: CompiledKernel,
  { target, uniformGroups, args = [], itemCount }: LocalMemoryQuery,
): LocalMemoryUse[] {
  const uses = getDeclaredUses(kernel, args);
  const unit = target.localMemoryUnit ?? 1;
  const padding = uses.reduce((sum, { size }) => sum + alignUp(size, unit) - size, 0);
  if (padding > 0) uses.push({ kind: "overhead", name: "(padding)", size: padding });
  const exchangeSize = getSubGroupOverhead(kernel, target, itemCount);
  if (exchangeSize > 0) return [...uses, { kind: "overhead", name: "(sub-group functions)", size: exchangeSize }];
  const overheadName = target.needsUniformBarriers
    ? getVoteOverheadName(lowerKernel(kernel), uniformGroups)
    : undefined;
  if (overheadName) uses.push({ kind: "overhead", name: overheadName, size: voteSize });
  return uses;
}

/** An upper bound on a launch's local memory, excluding its arguments' sizes. It does not lower the kernel. */
export function computeLocalMemoryBound(kernel: CompiledKernel, target: Target, itemCount: number): number {
  const uses = getDeclaredUses(kernel, []);
  return (
    sumSizes(uses) +
    uses.length * (target.localMemoryUnit ?? 0) +
    voteSize +
    getSubGroupOverhead(kernel, target, itemCount)
  );
}

/** A GPU may have to emulate sub-groups, which needs the vote word too. */
function getSubGroupOverhead(kernel: CompiledKernel, target: Target, itemCount = typicalMaximumGroupSize): number {
  if (!kernel.usesSubGroups || !target.needsUniformBarriers) return 0;
  const required = kernel.requiredGroupSize?.reduce((items, size) => items * size);
  return sumSizes([createExchangeMemory(required ?? itemCount, getSubGroupSize(kernel))]) + voteSize;
}

export function sumSizes(uses: Iterable<{ readonly size?: number }>): number {
  let total = 0;
  for (const { size = 0 } of uses) total += size;
  return total;
}

function getDeclaredUses({ localVariables, parameters }: CompiledKernel, args: readonly unknown[]): LocalMemoryUse[] {
  const uses: LocalMemoryUse[] = [];
  for (const { name, size = 0, location } of localVariables) {
    uses.push({ kind: location ? "variable" : "overhead", name, size });
  }
  for (const [index, parameter] of parameters.entries()) {
    if (parameter.kind !== "pointer" || parameter.space !== "local") continue;
    const argument = args[index];
    uses.push({ kind: "argument", name: parameter.name, size: argument instanceof LocalArgument ? argument.size : 0 });
  }
  return uses;
}

const barrierFallbackCache = new WeakMap<Procedure, boolean>();

/** In a smaller last group the missing work-items skip the kernel, so that none of its barriers is uniform. */
function getVoteOverheadName(procedure: Procedure, uniformGroups: boolean): string | undefined {
  const needsVotes = barrierFallbackCache.getOrInsertComputed(
    procedure,
    () => makeBarriersUniform(procedure, { uniformLoads: false }) !== procedure,
  );
  if (needsVotes) return "(divergent barriers)";
  return !uniformGroups && procedure.body.instructions.some(hasBarrier) ? "(smaller last group)" : undefined;
}

function computePrivateMemorySize({ body }: Procedure): number {
  const objects = new Set<MemoryObject>();
  walk(body.instructions, (instruction) => {
    const object = getAccess(instruction)?.object;
    if (object?.space === "private") objects.add(object);
  });
  return sumSizes(objects);
}

function lowerKernel(kernel: CompiledKernel): Procedure {
  try {
    return generalKernel(kernel);
  } catch (thrown) {
    throw toNDRangeError(thrown, `kernel ${kernel.name}`);
  }
}
