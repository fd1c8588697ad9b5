/** Zooming and panning, shared by plots and images. */
import type { Span } from "../model.ts";

/** `x` and `y` are the center of the frame, as fractions of the content's size. */
export interface Viewport {
  readonly zoom: number;
  readonly x: number;
  readonly y: number;
}

export interface Frame {
  /** The ratio of the frame's size to the content's at zoom 1, where all content fits. */
  readonly width: number;
  readonly height: number;
  readonly maxZoom: number;
}

export const fullViewport: Viewport = { zoom: 1, x: 0.5, y: 0.5 };

/** Keeps the content within `frame`, centered along any axis where it is smaller than the frame. */
export function clampViewport(viewport: Viewport, frame: Frame): Viewport {
  const zoom = clamp(viewport.zoom, 1, frame.maxZoom);
  const clampCenter = (position: number, size: number): number => {
    const margin = Math.min(0.5, size / zoom / 2);
    return clamp(position, margin, 1 - margin);
  };
  return { zoom, x: clampCenter(viewport.x, frame.width), y: clampCenter(viewport.y, frame.height) };
}

/** Pans by `right` and `down`, which are fractions of the frame's size. */
export function panViewport({ zoom, x, y }: Viewport, frame: Frame, right: number, down: number): Viewport {
  return clampViewport({ zoom, x: x + (right * frame.width) / zoom, y: y + (down * frame.height) / zoom }, frame);
}

/** Zooms around the fixed point (`right`, `down`), measured from the center in fractions of the frame's size. */
export function zoomViewport(viewport: Viewport, frame: Frame, factor: number, right = 0, down = 0): Viewport {
  const zoom = clamp(viewport.zoom * factor, 1, frame.maxZoom);
  const shift = zoom / viewport.zoom - 1;
  return panViewport({ ...viewport, zoom }, frame, right * shift, down * shift);
}

/** The indices in [0, `length`) that overlap the interval from `from` to `to`. */
export function getCoveringSpan(from: number, to: number, length: number): Span {
  const start = clamp(Math.floor(from), 0, length);
  return { start, count: clamp(Math.ceil(to), start, length) - start };
}

export function clamp(value: number, minimum: number, maximum: number): number {
  return Math.max(minimum, Math.min(value, maximum));
}
