import type { BufferProperty, Extension, PropertyHandler } from "@ndrange/core";

/** If on-chip memory is unavailable, `"require"` throws and `"prefer"` falls back to ordinary memory. */
export type OnChipPolicy = "require" | "prefer";

/** Requests the device's fast global memory. `buffer.placement.onChip` reports whether the request was granted. */
export function onChipMemory(policy: OnChipPolicy): BufferProperty<OnChipPolicy> {
  return Object.freeze({ name: "onChipMemory", value: policy });
}

const handleOnChipMemory: PropertyHandler = (policy, buffer) => {
  if (policy !== "require" && policy !== "prefer") return 'the policy must be "require" or "prefer"';
  const obstacle = buffer.onChipObstacle();
  return obstacle !== undefined && policy === "require" ? obstacle : { onChip: obstacle === undefined };
};

export const onChipMemoryExtension: Extension = {
  name: "cl_ndrange_on_chip_memory",
  supports: (device) => device.memory.onChip !== undefined,
  bufferProperties: { onChipMemory: handleOnChipMemory },
};
