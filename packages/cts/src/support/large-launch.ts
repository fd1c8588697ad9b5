import type { Context } from "@ndrange/core";

/** A work-item count at which the device builds optimized code: a GPU coarsens threads only in a very large launch. */
export function getLargeItemCount({ device }: Context): number {
  return device.type === "cpu" ? 2 ** 14 : 2 ** 20;
}
