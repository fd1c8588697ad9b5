import type { AdapterContext } from "../adapter.ts";
import type { BufferAccess } from "../api/buffer.ts";
import { describeValue } from "../describe.ts";
import type { Device } from "../devices.ts";
import { throwCallError, throwInvalidValue } from "../validation/checks.ts";
import { getDefaultPlacement, type Placement } from "./placement.ts";
import { getPropertyHandlers } from "./registry.ts";

export interface BufferProperty<Value = unknown> {
  readonly name: string;
  readonly value: Value;
}

/** The buffer that is about to be created. */
export interface BufferRequest {
  readonly device: Device;
  readonly size: number;
  readonly access: BufferAccess;
  /** Why the buffer can't be on chip now, or undefined if it can. */
  onChipObstacle(): string | undefined;
}

/** Returns the placement fields that `value` sets, or the reason to reject it. It must have no side effects. */
export type PropertyHandler = (value: unknown, buffer: BufferRequest) => Partial<Placement> | string;

const call = "createBuffer";

/** Throws `INVALID_PROPERTY` for a property that is unknown, repeated or can't be satisfied. */
export function decidePlacement(
  backend: AdapterContext,
  { device, size, access }: Omit<BufferRequest, "onChipObstacle">,
  properties: unknown = [],
): Placement {
  if (!Array.isArray(properties)) throwInvalidValue("INVALID_PROPERTY", call, "properties", properties, "an array");
  const placement = getDefaultPlacement(device);
  if (properties.length === 0) return Object.freeze(placement);

  const onChipObstacle = (): string | undefined =>
    backend.onChipObstacle ? backend.onChipObstacle(size, access) : `the ${device.id} device has no on-chip memory`;
  const handlers = getPropertyHandlers();
  const seen = new Set<string>();
  for (const [index, property] of properties.entries()) {
    const handler = handlers.get(property?.name);
    if (!handler) {
      const expected = `a property of a registered extension (${[...handlers.keys()].join(", ") || "there is none"})`;
      throwInvalidValue("INVALID_PROPERTY", call, `properties[${index}]`, property?.name ?? property, expected);
    }
    const { name, value } = property as BufferProperty;
    if (seen.has(name)) throwCallError("INVALID_PROPERTY", call, `${name} is given twice`);
    seen.add(name);
    const outcome = handler(value, { device, size, access, onChipObstacle });
    if (typeof outcome === "string")
      throwCallError("INVALID_PROPERTY", call, `${name}(${describeValue(value)}): ${outcome}`);
    Object.assign(placement, outcome);
  }
  return Object.freeze(placement);
}
