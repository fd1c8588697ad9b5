import { firstArgumentAddress } from "@ndrange/compiler";
import { expect, test } from "vitest";
import { AddressSpace } from "../src/runtime/address-space.ts";

const gibibyte = 2 ** 30;

test("a released range is reused only when the space has wrapped around", () => {
  const space = new AddressSpace();
  const first = space.reserve(gibibyte);
  space.release(first);
  const starts = [1, 2, 3].map(() => space.reserve(gibibyte).start - firstArgumentAddress);
  expect(starts).toEqual([gibibyte, 2 * gibibyte, 0]);
});

test("live ranges are never reused", () => {
  const space = new AddressSpace();
  const ranges = [1, 2, 3].map(() => space.reserve(gibibyte));
  expect(space.reserve(gibibyte)).toBeUndefined();
  space.release(ranges[1]);
  expect(space.reserve(gibibyte)).toEqual(ranges[1]);
});
