import { expect, test } from "vitest";
import { createExcerpt } from "../src/excerpt.ts";
import { formatNumber } from "../src/format.ts";
import { computeValueRange, createBandPath } from "../src/geometry/plot.ts";
import { getDefaultMode, inferShape } from "../src/geometry/shape.ts";
import { fullViewport, panViewport, zoomViewport } from "../src/geometry/viewport.ts";
import { scalar } from "./memory.ts";

test.each([
  [1024, [1024], [32, 32], "table"],
  [640 * 480, [640, 480], [640, 480], "image"],
  [640 * 480 * 3, [640, 480], [1920, 480], "plot"],
  [2 ** 21, [2 ** 21], [2048, 1024], "plot"],
  [16, [4, 4], [4, 4], "table"],
  [101, [101], [11, 10], "table"],
])("%i elements under a launch of %j have the shape %j, and start as a %s", (length, global, shape, mode) => {
  const memory = { length, element: scalar("float") };
  expect([inferShape(memory, { global }), getDefaultMode(memory, { global })]).toEqual([shape, mode]);
});

test("zooming keeps the point under the pointer fixed, and the viewport stays within the content", () => {
  const frame = { width: 1, height: 1, maxZoom: 8 };
  const viewport = zoomViewport(fullViewport, frame, 2, 0.25, 0);
  expect(viewport.x + 0.25 / viewport.zoom).toBe(0.75);
  expect(panViewport(viewport, frame, 9, -9)).toEqual({ zoom: 2, x: 0.75, y: 0.25 });
  expect(zoomViewport(viewport, frame, 100).zoom).toBe(8);
  expect(zoomViewport(viewport, frame, 0)).toEqual(fullViewport);
});

test("a plot breaks where no value is finite, and always has a range", () => {
  const series = { min: Float64Array.of(1, Infinity, 2), max: Float64Array.of(3, -Infinity, 2) };
  expect(createBandPath(series, Number, Number)).toBe("M0.0 3.0L0.0 1.0ZM2.0 2.0L2.0 2.0Z");
  expect(computeValueRange([{ min: [0], max: [0] }])).toEqual([-1, 1]);
  expect(computeValueRange([{ min: [Infinity], max: [-Infinity] }])).toEqual([0, 1]);
  expect(computeValueRange([{ min: [-Number.MAX_VALUE], max: [Number.MAX_VALUE] }]).every(Number.isFinite)).toBe(true);
});

test("formatted numbers are short, and keep their integer part", () => {
  expect([8388607.5, 1 / 3, 1.5e-7, -2e20].map((value) => formatNumber(value))).toEqual([
    "8388607.5",
    "0.333333",
    "1.5e-7",
    "-2e+20",
  ]);
});

test("a long text is cut at the ends of lines, or else anywhere", () => {
  expect(createExcerpt("one\ntwo\nthree\nfour\nfive\nsix\n", 20)).toEqual({
    head: "one\ntwo\nthree\n",
    omitted: 10,
    tail: "six\n",
  });
  expect(createExcerpt("x".repeat(1000), 8)).toEqual({ head: "xxxxxx", omitted: 992, tail: "xx" });
});
