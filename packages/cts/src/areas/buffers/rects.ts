import type { Context, RectLayout, Triple } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { createRandomSource, type RandomSource } from "../../support/random.ts";

interface RectOperand {
  readonly layout: RectLayout;
  /** The byte offset of each byte of the region. */
  readonly offsets: readonly number[];
}

interface RectFixture {
  readonly context: Context;
  readonly random: RandomSource;
  readonly region: Triple;
  /** A common divisor of the width, the pitches and the origins. */
  readonly unit: number;
  readonly source: RectOperand;
  readonly destination: RectOperand;
  /** Returns random bytes, enough for the source or the destination. */
  createBytes(): Uint8Array;
}

export function createRectCases(): Case[] {
  return Object.entries({ readRect, writeRect, fillRect, copyRect, "copyRect within one storage": copyWithin }).map(
    ([name, check]) => ({
      area: "buffers",
      name,
      async run({ context, mode }): Promise<void> {
        const random = createRandomSource(1);
        for (const iteration of createRange(mode === "quick" ? 60 : 1000))
          await check(createRandomFixture(context, random, iteration % 20 === 0));
      },
    }),
  );
}

function createRandomFixture(context: Context, random: RandomSource, isLarge: boolean): RectFixture {
  const unit = random.pick([1, 1, 1, 2, 4, 8]);
  const width = unit * (isLarge ? 70 + random.drawBelow(9) : 1 + random.drawBelow(7));
  const region: Triple = [width, isLarge ? 40 : 1 + random.drawBelow(4), isLarge ? 2 : 1 + random.drawBelow(3)];
  const [source, destination] = [createRandomOperand(random, region, unit), createRandomOperand(random, region, unit)];
  const size = Math.max(...[source, destination].map(({ offsets }) => getElement(offsets, offsets.length - 1))) + 1;
  const createBytes = (): Uint8Array => Uint8Array.from({ length: size }, () => random.drawBelow(256));
  return { context, random, region, unit, source, destination, createBytes };
}

function createRandomOperand(random: RandomSource, [width, height, depth]: Triple, unit: number): RectOperand {
  const rowPitch = width + unit * random.pick([0, 0, 1, 2, 3, 9]);
  const slicePitch = rowPitch * (height + random.drawBelow(2));
  const origin = [unit * random.drawBelow(6), random.drawBelow(3), random.drawBelow(2)] as const;
  const offsets = createRange(width * height * depth, (i) => {
    const [x, y, z] = [i % width, Math.floor(i / width) % height, Math.floor(i / width / height)];
    return origin[0] + x + (origin[1] + y) * rowPitch + (origin[2] + z) * slicePitch;
  });
  return { layout: { origin, rowPitch, slicePitch }, offsets };
}

function getRectOptions({
  region,
  source,
  destination,
}: RectFixture): { region: Triple } & Record<"source" | "destination", RectLayout> {
  return { region, source: source.layout, destination: destination.layout };
}

function simulateCopy({ source, destination }: RectFixture, from: Uint8Array, to: Uint8Array, shift = 0): Uint8Array {
  const result = to.slice();
  for (const [i, offset] of destination.offsets.entries())
    result[shift + offset] = getElement(from, getElement(source.offsets, i));
  return result;
}

async function readRect(fixture: RectFixture): Promise<void> {
  const [data, into] = [fixture.createBytes(), fixture.createBytes()];
  using buffer = fixture.context.createBuffer({ data });
  const expected = simulateCopy(fixture, data, into);
  expectEqual(await fixture.context.queue.readRect(buffer, into, getRectOptions(fixture)), expected);
}

async function writeRect(fixture: RectFixture): Promise<void> {
  const { queue } = fixture.context;
  const [from, data] = [fixture.createBytes(), fixture.createBytes()];
  using buffer = fixture.context.createBuffer({ data });
  const expected = simulateCopy(fixture, from, data);
  queue.writeRect(buffer, from, getRectOptions(fixture));
  from.fill(0);
  expectEqual(await queue.read(buffer, Uint8Array), expected);
}

async function fillRect({ context, random, region, unit, destination, createBytes }: RectFixture): Promise<void> {
  const data = createBytes();
  const pattern = Uint8Array.from({ length: unit }, () => random.drawBelow(256));
  using buffer = context.createBuffer({ data });
  context.queue.fillRect(buffer, pattern, { region, destination: destination.layout });
  for (const [i, offset] of destination.offsets.entries()) data[offset] = getElement(pattern, i % unit);
  expectEqual(await context.queue.read(buffer, Uint8Array), data);
}

async function copyRect(fixture: RectFixture): Promise<void> {
  const { context } = fixture;
  const [from, to] = [fixture.createBytes(), fixture.createBytes()];
  using source = context.createBuffer({ data: from });
  using destination = context.createBuffer({ data: to });
  context.queue.copyRect(source, destination, getRectOptions(fixture));
  expectEqual(await context.queue.read(destination, Uint8Array), simulateCopy(fixture, from, to));
}

/** Copies between two sub-buffers of one parent. The copy must be rejected if and only if the regions overlap. */
async function copyWithin(fixture: RectFixture): Promise<void> {
  const { context } = fixture;
  const shift = fixture.random.drawBelow(40);
  const data = Uint8Array.from([...fixture.createBytes(), ...createRange(shift)]);
  using parent = context.createBuffer({ data });
  using source = parent.subBuffer({ size: data.length - shift });
  using destination = parent.subBuffer({ offset: shift });
  const copy = (): unknown => context.queue.copyRect(source, destination, getRectOptions(fixture));
  const read = new Set(fixture.source.offsets);
  const overlaps = fixture.destination.offsets.some((offset) => read.has(shift + offset));
  if (overlaps) await expectError(copy, "MEM_COPY_OVERLAP");
  else copy();
  expectEqual(await context.queue.read(parent, Uint8Array), overlaps ? data : simulateCopy(fixture, data, data, shift));
}
