import { expect, test } from "vitest";
import { formatBytes, formatMilliseconds, formatTime } from "../src/units.ts";

test("a time has three significant digits", () => {
  const times = [0.0421, 0.9999, 12.345, 1234];
  expect(times.map(formatTime)).toEqual(["42 µs", "1 ms", "12.3 ms", "1.23 s"]);
  expect(times.map(formatMilliseconds)).toEqual(["0.0421 ms", "1 ms", "12.3 ms", "1230 ms"]);
});

test.each([
  [0, "0 B", "0 B"],
  [1023, "1023 B", "1023 B"],
  [1024, "1 KiB", "1.0 KiB"],
  [1600, "1.6 KiB", "1.6 KiB"],
  [2 ** 28, "256 MiB", "256.0 MiB"],
  [2 ** 31 - 4, "2 GiB", "2.0 GiB"],
])("%i bytes are %s, or %s", (size, expected, expectedWithZero) => {
  expect(formatBytes(size)).toBe(expected);
  expect(formatBytes(size, { keepTrailingZero: true })).toBe(expectedWithZero);
});
