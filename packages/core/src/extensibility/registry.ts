import type { Device } from "../devices.ts";
import type { PropertyHandler } from "./properties.ts";

export interface Extension {
  /** Its name in `device.extensions`. It is host-only: kernels get no macro of this name. */
  readonly name: string;
  /** Whether a device lists it. By default every device does. */
  supports?(device: Device): boolean;
  /** By property name. The handlers run on every device, so that a hint can fall back where it has no effect. */
  readonly bufferProperties?: Readonly<Record<string, PropertyHandler>>;
}

const extensions = new Map<string, Extension>();

/** Registers `extension` for every context, replacing any with the same name. */
export function registerExtension(extension: Extension): void {
  extensions.set(extension.name, extension);
}

export function getExtensionNames(device: Device): string[] {
  return [...extensions.values()].filter((extension) => extension.supports?.(device) ?? true).map(({ name }) => name);
}

export function getPropertyHandlers(): Map<string, PropertyHandler> {
  return new Map([...extensions.values()].flatMap(({ bufferProperties = {} }) => Object.entries(bufferProperties)));
}
