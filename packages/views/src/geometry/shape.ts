/** Selects the default display mode and shape of a buffer. */
import type { Launch } from "@ndrange/launch";
import type { MemorySummary } from "@ndrange/launch/controller";

export type DisplayMode = "table" | "plot" | "image";

/** Buffers of up to this many elements default to a table rather than a plot. */
const maxTableLength = 4096;
const minImageSize = 32;

/** True for a vector, or for the channels of a pixel. */
export function hasLanes(element: MemorySummary["element"]): boolean {
  return (
    element.kind === "vector" || (element.kind === "array" && element.element.kind === "scalar" && element.length <= 4)
  );
}

/** The buffer's shape, or else the global size if it matches the length. Width first. */
function findKnownShape({ shape, length }: MemorySummary, { global = [] }: Launch): readonly number[] | undefined {
  if (shape && shape.length > 1) return shape;
  return global.length > 1 && global.reduce((total, size) => total * size) === length ? global : undefined;
}

/** Falls back to the most nearly square exact rectangle, or else to a square with a partial last row. */
export function inferShape(memory: MemorySummary, launch: Launch): readonly number[] {
  const known = findKnownShape(memory, launch);
  if (known) return known;
  const length = Math.max(1, memory.length);
  const rows = launch.global?.length === 2 ? (launch.global[1] as number) : 0;
  if (length % rows === 0 && length / rows >= rows / 4) return [length / rows, rows];
  const side = Math.sqrt(length);
  for (let height = Math.floor(side); height >= side / 2; height--) {
    if (length % height === 0) return [length / height, height];
  }
  return [Math.ceil(side), Math.ceil(length / Math.ceil(side))];
}

export function getDefaultMode(memory: MemorySummary, launch: Launch): DisplayMode {
  const isNumeric = memory.element.kind === "scalar" || hasLanes(memory.element);
  if (!isNumeric || memory.check?.difference) return "table";
  const [width = 0, height = 0] = findKnownShape(memory, launch) ?? [];
  if (Math.min(width, height) >= minImageSize) return "image";
  return memory.length > maxTableLength ? "plot" : "table";
}
