import type { DeviceBuffer } from "ndrange";

/** Draws stars on a canvas, from buffers created by `createBodies`. */
export interface StarRenderer {
  createBodies(data: Float32Array<ArrayBuffer>): DeviceBuffer;
  /** Resolves once all previously enqueued commands have completed. */
  draw(bodies: DeviceBuffer): Promise<void>;
}

type Color = readonly [red: number, green: number, blue: number];

/** Components are in [0, 1]. */
export const backgroundColor: Color = [0.02, 0.025, 0.06];
export const tints: readonly [Color, Color] = [
  [0.35, 0.6, 1],
  [1, 0.55, 0.28],
];

/**
 * In pixels: one world unit, and a star's radius. The radius shrinks as `count` grows, to keep total brightness about
 * constant.
 */
export function computeScale({ width, height }: OffscreenCanvas, count: number): { unit: number; radius: number } {
  const unit = Math.min(width, height) / 3.8;
  return { unit, radius: Math.max(1.25, (0.16 * unit) / count ** 0.26) };
}
