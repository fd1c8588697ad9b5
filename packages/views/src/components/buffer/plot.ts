import { ticks } from "d3-array";
import { type ComponentChild, Fragment, h } from "preact";
import { useRef } from "preact/hooks";
import { formatCount, formatNumber } from "../../format.ts";
import {
  computeValueRange,
  createBandPath,
  createDotsPath,
  createLinearScale,
  createMarksPath,
  getBinSpan,
} from "../../geometry/plot.ts";
import { clamp, getCoveringSpan } from "../../geometry/viewport.ts";
import { useSize } from "../../hooks/use-size.ts";
import { useSlice } from "../../hooks/use-slice.ts";
import { useViewport } from "../../hooks/use-viewport.ts";
import { nonFinite, type Series, type Span } from "../../model.ts";
import type { BufferProps } from "./members.ts";
import { Readout } from "./readout.ts";
import { ZoomButtons } from "./zoom-buttons.ts";

const minVisibleElements = 8;
/** In pixels: the spacing of tick labels, and the minimum element spacing at which each element gets a dot. */
const tickSpacing = { x: 110, y: 48 };
const minDotSpacing = 8;

export function Plot(bufferProps: BufferProps): ComponentChild {
  const { memory, source, members, columns } = bufferProps;
  const frameRef = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frameRef);
  const control = useViewport(`${memory.name} plot`, {
    width: 1,
    height: 1,
    maxZoom: memory.length / minVisibleElements,
  });
  const { viewport, pointer } = control;

  // Element `i` covers the interval [`i`, `i + 1`).
  const from = (viewport.x - 0.5 / viewport.zoom) * memory.length;
  const to = (viewport.x + 0.5 / viewport.zoom) * memory.length;
  const query = {
    kind: "envelope",
    columns,
    bins: width,
    ...getCoveringSpan(from - 1, to + 1, memory.length),
  } as const;
  const { request = query, response, isCurrent } = useSlice(source, width > 0 ? query : undefined);
  const series = response?.series ?? [];
  const bins = series[0]?.min.length ?? 0;

  const [low, high] = computeValueRange(series);
  const x = createLinearScale(from, to, 0, width);
  const y = createLinearScale(low, high, height, 0);
  const getBinX = (bin: number): number => {
    const { start, count } = getBinSpan(request, bins, bin);
    return x(start + count / 2);
  };
  const indexTicks = ticks(from - 0.5, to - 0.5, Math.max(2, width / tickSpacing.x)).filter(Number.isInteger);
  const valueTicks = response ? ticks(low, high, Math.max(2, height / tickSpacing.y)) : [];
  const labels = valueTicks.map((value) => formatNumber(value, 12));

  const pointerOffset =
    pointer && bins > 0 ? createLinearScale(0, width, from, to)(pointer.x) - request.start : undefined;
  const bin =
    pointerOffset === undefined ? undefined : clamp(Math.floor((pointerOffset / request.count) * bins), 0, bins - 1);
  const hoveredSpan = bin === undefined ? undefined : getBinSpan(request, bins, bin);
  const text =
    bin !== undefined && hoveredSpan && hoveredSpan.count > 1 ? describeBin(memory.name, hoveredSpan, series, bin) : "";

  const lines = series.map((columnSeries) =>
    h(
      "g",
      null,
      h("path", { class: "band", d: createBandPath(columnSeries, getBinX, y) }),
      width / bins >= minDotSpacing && h("path", { class: "dots", d: createDotsPath(columnSeries, getBinX, y) }),
    ),
  );
  const hasFlag = (flag: number): boolean => series.some(({ flags }) => flags.some((bits) => bits & flag));
  const legend = columns.map((column) => h("li", null, h("span", { class: "swatch" }), members.slots[column]?.member));
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "toolbar" },

      hasFlag(nonFinite.nan) && h("span", { class: "key" }, h("span", { class: "swatch nan" }), "NaN"),
      hasFlag(nonFinite.above | nonFinite.below) &&
        h("span", { class: "key" }, h("span", { class: "swatch infinite" }), "±∞"),
      h(ZoomButtons, control),
    ),
    columns.length > 1 && h("ul", { class: "toolbar settings legend series" }, legend),
    h(
      "div",
      { class: "canvas plot", style: { "--label": `${Math.max(4, ...labels.map(({ length }) => length))}ch` } },
      h(
        "div",
        {
          ref: frameRef,
          class: "frame",
          "aria-label": `Plot of ${memory.name}`,
          "aria-busy": !isCurrent,
          ...control.attributes,
        },
        h(
          "svg",
          { class: "axes", "aria-hidden": true },
          h("path", {
            class: "grid",
            d: valueTicks.map((value) => `M0 ${Math.round(y(value)) + 0.5}h${width}`).join(""),
          }),
          h("path", {
            class: "axis",
            d: `M0 ${height}h${width}${indexTicks.map((tick) => `M${x(tick + 0.5)} ${height}v4`).join("")}`,
          }),
          valueTicks.map((value, index) => h("text", { class: "value", x: -8, y: y(value) }, labels[index])),
          indexTicks.map((tick) => h("text", { x: x(tick + 0.5), y: height + 17 }, formatCount(Math.abs(tick)))),
        ),
        h(
          "svg",
          { "aria-hidden": true },
          h("path", { class: "nan", d: createMarksPath(series, nonFinite.nan, getBinX, 0, `v${height}`) }),
          h("g", { class: "series" }, lines),
          h("path", { class: "infinite", d: createMarksPath(series, nonFinite.above, getBinX, 0, "l4 7h-8z") }),
          h("path", { class: "infinite", d: createMarksPath(series, nonFinite.below, getBinX, height, "l4 -7h-8z") }),
          bin !== undefined && h("path", { class: "crosshair", d: `M${getBinX(bin)} 0v${height}` }),
        ),
      ),
    ),
    h(Readout, { ...bufferProps, text, index: hoveredSpan?.count === 1 ? hoveredSpan.start : undefined }),
  );
}

function describeBin(name: string, { start, count }: Span, series: readonly Series[], bin: number): string {
  const minimum = Math.min(...series.map(({ min }) => min[bin] as number));
  const maximum = Math.max(...series.map(({ max }) => max[bin] as number));
  const flags = series.reduce((combinedFlags, { flags }) => combinedFlags | (flags[bin] as number), 0);
  const parts = [
    minimum <= maximum && `${formatNumber(minimum)} to ${formatNumber(maximum)}`,
    flags & nonFinite.nan && "NaN",
    flags & nonFinite.below && "-Infinity",
    flags & nonFinite.above && "Infinity",
  ];
  return `${name}[${start} … ${start + count - 1}]: ${parts.filter(Boolean).join(", ")}`;
}
