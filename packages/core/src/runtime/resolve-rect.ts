/** Resolves the defaults of a rectangular call, for validation and for the command alike. */
import type { Triple } from "@ndrange/compiler/ir";
import type { RectLayout } from "../api/rect.ts";
import { getPitchedOffset, getRegionSpan, type Pitches } from "../rect.ts";

export interface ResolvedRectLayout extends Pitches {
  /** The offset of the region's first byte. `end` is one past its last. */
  readonly start: number;
  readonly end: number;
}

export function resolveRegion(region: readonly number[]): Triple {
  return [region[0] ?? 1, region[1] ?? 1, region[2] ?? 1];
}

/** It avoids spreads and array destructuring, which would be a large part of a small transfer's time. */
export function resolveRectLayout(region: Triple, layout: RectLayout | undefined): ResolvedRectLayout {
  const row = layout?.rowPitch || region[0];
  const slice = layout?.slicePitch || row * region[1];
  const origin = layout?.origin;
  const start = origin ? getPitchedOffset([origin[0] ?? 0, origin[1] ?? 0, origin[2] ?? 0], { row, slice }) : 0;
  return { row, slice, start, end: start + getRegionSpan(region, { row, slice }) };
}
