/** Parsers for flag values. Commander reports the errors that they throw. */
import { InvalidArgumentError } from "commander";

export const deviceNames: readonly string[] = ["cpu", "opencl", "webgpu", "check"];

/** An adapter's further devices have an index, as in opencl:1. */
export const isDeviceId = (text: string): boolean => deviceNames.includes(text.replace(/:\d+$/, ""));

export function parseDevice(text: string): string {
  if (isDeviceId(text)) return text;
  throw new InvalidArgumentError(`Allowed choices are ${deviceNames.join(", ")}.`);
}

export function parseDevices(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.length > 1 && new Set(names).size === names.length && names.every(isDeviceId)) return names;
  throw new InvalidArgumentError(`It must be two or more of ${deviceNames.join(", ")}, joined by commas.`);
}

export function parseLaunchName(text: string): string {
  if (/\.jsonc?$/i.test(text)) return text;
  throw new InvalidArgumentError("It must end in .json, such as blur.launch.json.");
}

export function parseNonNegativeNumber(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0, such as 1e-5.");
}

export function collectValues(value: string, previous: readonly string[] = []): string[] {
  return [...previous, value];
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** `text` counts from 1, and the result's `index` from 0. */
export function parseShard(text: string): { index: number; count: number } {
  const [position = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [];
  if (position >= 1 && position <= count) return { index: position - 1, count };
  throw new InvalidArgumentError("It must be like 2/4, for the second of four shards.");
}

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= 86_400) return seconds;
  throw new InvalidArgumentError("It must be above 0, and at most a day.");
}

export function parsePattern(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(`${error}.`);
  }
}

export function parseSizes(text: string): number[] {
  if (/,0\d/.test(text)) throw new InvalidArgumentError("A comma separates axes, so write 1024 for 1,024.");
  const sizes = text.split(/[x,]/).map(Number);
  if (sizes.length <= 3 && sizes.every((size) => Number.isInteger(size) && size > 0)) return sizes;
  throw new InvalidArgumentError("It must be one to three whole numbers above 0, such as 1024 or 640x480.");
}
