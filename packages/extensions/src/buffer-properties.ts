import type { BufferProperty, Extension, PropertyHandler } from "@ndrange/core";

/** A hint that every device accepts. Buffers that a kernel streams through together should have different channels. */
export function memoryChannel(channel: number): BufferProperty<number> {
  return Object.freeze({ name: "memoryChannel", value: channel });
}

/** Puts a buffer in one of `device.memory.partitions`. */
export function bufferLocation(id: number): BufferProperty<number> {
  return Object.freeze({ name: "bufferLocation", value: id });
}

const handleMemoryChannel: PropertyHandler = (channel, { device }) => {
  if (typeof channel !== "number" || !Number.isSafeInteger(channel) || channel < 0) {
    return "a channel must be a whole number from 0";
  }
  const { channels } = device.memory;
  return channels > 0 ? { channel: channel % channels } : {};
};

const handleBufferLocation: PropertyHandler = (location, { device }) => {
  const { partitions } = device.memory;
  const partition = partitions.find(({ id }) => id === location);
  if (partition) return { location: partition.id };
  return `the ${device.id} device's partitions are ${partitions.map(({ id, name }) => `${id} (${name})`).join(", ")}`;
};

export const bufferPropertyExtensions: readonly Extension[] = [
  { name: "cl_intel_create_buffer_with_properties" },
  { name: "cl_intel_mem_channel_property", bufferProperties: { memoryChannel: handleMemoryChannel } },
  { name: "cl_intel_mem_alloc_buffer_location", bufferProperties: { bufferLocation: handleBufferLocation } },
];
