/** The host side of the view. The host keeps the bytes and responds with small summaries of them. Needs no DOM. */
import type { MemoryResult } from "@ndrange/launch";
import { createPackedLayout, createScalarLayout } from "@ndrange/launch/elements";
import type { ImageQuery, Slice, SliceQuery } from "../model.ts";
import { computeEnvelope } from "./envelope.ts";
import { renderImage } from "./image.ts";
import { formatRows } from "./rows.ts";
import { computeStatistics } from "./statistics.ts";

export type * from "../model.ts";

/** Returns `memory` itself, or with `image` its rendering as a buffer of RGBA bytes. */
export function getExportedMemory(memory: MemoryResult, image: ImageQuery | undefined): MemoryResult {
  if (!image) return memory;
  const { width, height, pixels } = renderImage(memory, image);
  const element = createPackedLayout(createScalarLayout("uchar"), 4);
  return { ...memory, element, format: undefined, length: width * height, shape: [width, height], bytes: pixels };
}

/** Caches statistics for the lifetime of `memory`, so its bytes must not change. Spans are clamped to the buffer. */
export function getSlice(memory: MemoryResult, query: SliceQuery): Slice {
  switch (query.kind) {
    case "rows":
      return formatRows(memory, query);
    case "statistics":
      return computeStatistics(memory, query);
    case "envelope":
      return computeEnvelope(memory, query);
    case "image":
      return renderImage(memory, query);
  }
}
