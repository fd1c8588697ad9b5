import { readFileSync } from "node:fs";
import { groups } from "./groups.ts";

export const readSource = (file = "kernels.cl"): string => readFileSync(new URL(file, import.meta.url), "utf8");

/** Optional sources are included only if `names` needs them, so that the rest run on a driver without image support. */
export function readWorkloadSources(names: readonly string[]): string {
  const isNeeded = (group: readonly string[]): boolean => names.some((name) => group.includes(name));
  return [
    "kernels.cl",
    "everyday.cl",
    "host.cl",
    ...(isNeeded(groups.applications) ? ["applications-integer.cl", "applications-float.cl"] : []),
    ...(isNeeded(groups.half) ? ["half.cl"] : []),
    ...(isNeeded(groups["sub-groups"]) ? ["sub-groups.cl"] : []),
    ...(isNeeded(groups.double) ? ["double.cl"] : []),
    ...(isNeeded(groups.images) ? ["images.cl"] : []),
  ]
    .map((file) => readSource(file))
    .join("\n");
}
