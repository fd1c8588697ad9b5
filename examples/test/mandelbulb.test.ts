import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { runExample } from "./support.ts";

test("the example draws a lit, warm fractal on a dark, blue background", () => {
  const directory = mkdtempSync(join(tmpdir(), "ndrange-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const out = join(directory, "image.png");
  const flags = ["--device", "cpu", "--width", "100", "--height", "75", "--out", out];

  const printed = runExample("mandelbulb/render.ts", ...flags).join("\n");

  expect(printed).toMatch(/Device: cpu .*Rendered 100 x 75 pixels, 4 rays each, in \d+ ms/s);
  const { width, height, data } = decode(readFileSync(out));
  expect([width, height]).toEqual([100, 75]);
  const pixels = Array.from({ length: width * height }, (_, index) => [...data.subarray(4 * index, 4 * index + 4)]);
  expect(pixels.every(([, , , alpha]) => alpha === 255)).toBe(true);
  expect(pixels.slice(0, width).every(([red, , blue]) => red < blue && blue < 100)).toBe(true);
  const warmShare = pixels.filter(([red, , blue]) => red > 128 && red > blue).length / pixels.length;
  expect(warmShare).toBeGreaterThan(0.1);
  expect(warmShare).toBeLessThan(0.6);
});
