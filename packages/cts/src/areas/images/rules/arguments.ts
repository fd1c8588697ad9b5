/** Validation rules for image and sampler arguments. */
import { releaseAndReturn } from "../../../support/release.ts";
import { arrayImageOptions, createMappedImage, type ImageFixture, type Rule } from "./fixture.ts";

export function createArgumentRules(): Rule[] {
  const launchWithImages = (fixture: ImageFixture, from: unknown, to: unknown = fixture.image): unknown =>
    fixture.launch(from, to, fixture.context.createSampler());
  return [
    [
      "a buffer for an image parameter",
      "INVALID_MEM_OBJECT",
      /from/,
      (fixture) => launchWithImages(fixture, fixture.buffer),
    ],
    ["null for an image parameter", "INVALID_MEM_OBJECT", /from/, (fixture) => launchWithImages(fixture, null)],
    [
      "an image argument of another type",
      "INVALID_ARG_VALUE",
      /from.*"1d".*"2d_array"/,
      (fixture) => launchWithImages(fixture, fixture.createImage()),
    ],
    [
      "reading a write-only image",
      "INVALID_ARG_VALUE",
      /from.*write-only/,
      (fixture) => launchWithImages(fixture, fixture.createImage({ ...arrayImageOptions, access: "write-only" })),
    ],
    [
      "writing a read-only image",
      "INVALID_ARG_VALUE",
      / to\).*read-only/,
      (fixture) =>
        launchWithImages(
          fixture,
          fixture.secondImage,
          fixture.createImage({ ...arrayImageOptions, access: "read-only" }),
        ),
    ],
    [
      "a released image argument",
      "INVALID_MEM_OBJECT",
      /from.*released/,
      (fixture) => launchWithImages(fixture, releaseAndReturn(fixture.createImage(arrayImageOptions))),
    ],
    [
      "a foreign image argument",
      "INVALID_CONTEXT",
      /from/,
      async (fixture) =>
        launchWithImages(fixture, (await fixture.createForeignContext()).createImage(arrayImageOptions)),
    ],
    [
      "a mapped image argument",
      "INVALID_OPERATION",
      /from.*unmap/,
      async (fixture) => launchWithImages(fixture, await createMappedImage(fixture)),
    ],
    [
      "a number for a sampler",
      "INVALID_SAMPLER",
      /how/,
      (fixture) => fixture.launch(fixture.secondImage, fixture.image, 0x12),
    ],
    [
      "a released sampler",
      "INVALID_SAMPLER",
      /how.*released/,
      (fixture) =>
        fixture.launch(fixture.secondImage, fixture.image, releaseAndReturn(fixture.context.createSampler())),
    ],
    [
      "a foreign sampler",
      "INVALID_CONTEXT",
      /how/,
      async (fixture) =>
        fixture.launch(fixture.secondImage, fixture.image, (await fixture.createForeignContext()).createSampler()),
    ],
  ];
}
