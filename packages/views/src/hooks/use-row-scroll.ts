import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../geometry/viewport.ts";
import { useViewSetting } from "./use-view-setting.ts";

export const rowHeight = 22;

/** Browsers limit an element's height to 17 million pixels or more, and lose pixel precision below that limit. */
const maxScrollRange = 4_000_000;

export interface RowScroll {
  /** The fractional index of the top row. */
  readonly top: number;
  /** The required scroll range, in pixels. */
  readonly scrollRange: number;
  scrollTo(top: number): void;
  onScroll(): void;
  onWheel(event: WheelEvent): void;
}

/**
 * Stores the position in rows and synchronizes the scroll bar to it. In a long table one pixel of scrolling spans many
 * rows, so wheel events update the position directly.
 */
export function useRowScroll(
  key: string,
  ref: RefObject<HTMLElement | null>,
  rowCount: number,
  visibleRowCount: number,
): RowScroll {
  const [storedTop = 0, setTop] = useViewSetting<number>(key);
  const maxTop = Math.max(0, rowCount - visibleRowCount);
  const top = clamp(storedTop, 0, maxTop);
  const scrollRange = Math.min(Math.round(maxTop * rowHeight), maxScrollRange);
  const lastScroll = useRef({ top: Number.NaN, scrollRange, pixels: 0 });

  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller || (lastScroll.current.top === top && lastScroll.current.scrollRange === scrollRange)) return;
    scroller.scrollTop = maxTop > 0 ? (top / maxTop) * scrollRange : 0;
    lastScroll.current = { top, scrollRange, pixels: scroller.scrollTop };
  });

  function onScroll(): void {
    const pixels = ref.current?.scrollTop ?? 0;
    if (pixels === lastScroll.current.pixels) return;
    lastScroll.current = {
      top: pixels >= scrollRange - 1 ? maxTop : (pixels / scrollRange) * maxTop,
      scrollRange,
      pixels,
    };
    setTop(lastScroll.current.top);
  }

  function onWheel(event: WheelEvent): void {
    if (scrollRange < maxScrollRange || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    setTop(clamp(top + event.deltaY / rowHeight, 0, maxTop));
  }

  return { top, scrollRange, scrollTo: setTop, onScroll, onWheel };
}
