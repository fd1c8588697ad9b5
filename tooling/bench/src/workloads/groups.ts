import { applicationWorkloads } from "./applications.ts";
import { doubleWorkloads } from "./double.ts";
import { everydayWorkloads } from "./everyday.ts";
import { halfWorkloads } from "./half.ts";
import { imageWorkloads } from "./images.ts";
import { operations } from "./operations.ts";
import { comparisons } from "./placements.ts";
import { copyWorkload, jitterWorkloads } from "./probes.ts";
import { subGroupWorkloads } from "./sub-groups.ts";
import { type Size, workloads } from "./workloads.ts";

export const START_UP = "start-up";

const getNames = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);

/** The workload groups that `--filter` accepts. */
export const groups = {
  kernels: getNames(workloads),
  everyday: getNames(everydayWorkloads),
  applications: getNames(applicationWorkloads),
  half: getNames(halfWorkloads),
  "sub-groups": getNames(subGroupWorkloads),
  double: getNames(doubleWorkloads),
  bandwidth: [copyWorkload.name],
  jitter: getNames(jitterWorkloads),
  images: getNames(imageWorkloads),
  host: getNames(operations),
  extensions: getNames(comparisons.map(({ withProperties }) => withProperties)),
  [START_UP]: [START_UP],
};

/**
 * Filters `names` to the workloads that run at `size`. Peers skip ndrange's extensions and the JavaScript-only costs.
 */
export function filterApplicable(names: readonly string[], size: Size, isPeer: boolean): string[] {
  const gpuOnly = [...getNames(operations.filter(({ isHuge }) => isHuge)), ...groups.bandwidth, ...groups.jitter];
  const isNdrangeOnly = (name: string): boolean =>
    groups.extensions.includes(name) || /^(array_copy|download_new_array)_/.test(name);
  return names.filter((name) => (size === "gpu" || !gpuOnly.includes(name)) && !(isPeer && isNdrangeOnly(name)));
}
