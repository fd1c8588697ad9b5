import type { MemorySummary } from "@ndrange/launch/controller";
import { flattenElement, type Slot } from "@ndrange/launch/elements";
import { hasLanes } from "../../geometry/shape.ts";
import type { SliceSource } from "../../hooks/use-slice.ts";
import type { ImageQuery } from "../../model.ts";

/** The props shared by the table, plot and image views of a buffer. */
export interface BufferProps {
  readonly memory: MemorySummary;
  readonly source: SliceSource;
  readonly members: Members;
  /** The indices of the selected columns. */
  readonly columns: readonly number[];
  /** Saves the buffer's data, or with `image` its rendering. Undefined if the host cannot save. */
  readonly onSave: ((image?: ImageQuery) => void) | undefined;
  /** Debugs the work-item that wrote the element at `index`. Undefined if the host cannot debug. */
  readonly onDebug: ((index: number) => void) | undefined;
}

/** The scalar members of a buffer element. */
export interface Members {
  readonly slots: readonly Slot[];
  /** The number of members beyond those in `slots`. */
  readonly omittedCount: number;
  /** Whether the members are lanes of one type, and so can share an axis. */
  readonly areLanes: boolean;
  /** The column indices of red, green, blue and optionally alpha, if the element can be shown as a color. */
  readonly color: readonly number[] | undefined;
}

const maxMemberCount = 4096;

/** The lanes of an image element are named after the channels of `format`. */
export function getElementMembers({ element, format }: MemorySummary): Members {
  const allSlots = flattenElement(element).slots;

  const order =
    format?.order.length === allSlots.length && allSlots.length > 1 ? format.order.toLowerCase() : undefined;
  const slots = allSlots
    .slice(0, maxMemberCount)
    .map((slot, lane) => (order ? { ...slot, member: `.${order[lane]}` } : slot));
  const areLanes = hasLanes(element);
  const isColor = areLanes && (slots.length === 3 || slots.length === 4);
  const color = isColor ? slots.map((_, index) => (order ?? "rgba").indexOf("rgba".charAt(index))) : undefined;
  return { slots, omittedCount: allSlots.length - slots.length, areLanes, color };
}
