import type { MemoryObject } from "../ir/nodes.ts";

/**
 * Scratch memory for library/work-group/: 256 values, a prefix sum for every 16, and the total, of up to 8 bytes each.
 */
export const groupScratch: MemoryObject = { name: "work_group_functions", space: "local", size: 2192, align: 16 };

export function usesGroupScratch(builtin: string): boolean {
  return builtin.startsWith("work_group_") && builtin !== "work_group_barrier";
}
