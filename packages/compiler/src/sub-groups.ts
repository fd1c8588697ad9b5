/** The sub-group sizes and extensions, which are the same on every device. */
import type { CompiledKernel } from "./kernel.ts";

/** The values that `intel_reqd_sub_group_size` accepts. A ballot must fit an `i32`. */
export const subGroupSizes: readonly number[] = [4, 8, 16, 32];

const defaultSubGroupSize = 32;

/** A target that lists these implements the IR's `subGroup` instruction, at least through `emulateSubGroups`. */
export const subGroupExtensions: readonly string[] = [
  "cl_intel_required_subgroup_size",
  "cl_intel_subgroups",
  "cl_khr_subgroup_ballot",
  "cl_khr_subgroup_extended_types",
  "cl_khr_subgroup_non_uniform_vote",
  "cl_khr_subgroup_shuffle",
  "cl_khr_subgroup_shuffle_relative",
  "cl_khr_subgroups",
];

/** The number of work-items in a full sub-group. It does not depend on the device or the launch. */
export function getSubGroupSize({ requiredSubGroupSize }: Pick<CompiledKernel, "requiredSubGroupSize">): number {
  return requiredSubGroupSize ?? defaultSubGroupSize;
}

/** True if every work-item of a sub-group must reach a call of the built-in `name` together. */
export function isSubGroupCollective(name: string): boolean {
  return /^(sub_group_(barrier$|all$|any$|broadcast$|reduce_|scan_)|intel_sub_group_block_)/.test(name);
}

/** True if the built-in `name` may exchange values between work-items. Queries of ids and sizes do not. */
export function isSubGroupFunction(name: string): boolean {
  return /^(intel_)?sub_group_/.test(name);
}
