import { scalarTypes } from "@ndrange/launch/elements";

export { createScalarLayout as scalar } from "@ndrange/launch/elements";

export function createVectorLayout(name, width) {
  const size = scalarTypes[name].size * (width === 3 ? 4 : width);
  return { kind: "vector", scalar: name, width, name: name + width, size, align: size };
}

/** The bytes start at an odd address, as they may after a transfer. */
export function createMemoryResult(element, data) {
  const bytes = new Uint8Array(data.byteLength + 1).subarray(1);
  bytes.set(new Uint8Array(data.buffer));
  const placement = { onChip: false, location: 0 };
  return { name: "out", element, length: bytes.length / element.size, isWritten: true, placement, bytes };
}
