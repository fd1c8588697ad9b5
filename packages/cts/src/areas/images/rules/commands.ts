/** Validation rules for image commands. */
import type { Image } from "@ndrange/core";
import { createRange } from "../../../support/lists.ts";
import { releaseAndReturn } from "../../../support/release.ts";
import { rgba8 } from "../samples.ts";
import { arrayImageOptions, createMappedImage, type ImageFixture, type Rule, white } from "./fixture.ts";

interface ImageArea {
  readonly origin?: number[];
  readonly region?: number[];
}

/** The rules that apply to every command. */
export function createCommonRules(): Rule[] {
  const commands: Record<string, (fixture: ImageFixture, image: Image, area: ImageArea) => unknown> = {
    writeImage: (fixture, image, area) => fixture.queue.writeImage(image, fixture.data, area),
    readImage: (fixture, image, area) => fixture.queue.readImage(image, Uint8Array, area),
    mapImage: (fixture, image, area) => fixture.queue.mapImage(image, Uint8Array, area),
    fillImage: (fixture, image, area) => fixture.queue.fillImage(image, white, area),
    "copyImage from": (fixture, image, { origin, ...rest }) =>
      fixture.queue.copyImage(image, fixture.secondImage, { sourceOrigin: origin, ...rest }),
    "copyImage to": (fixture, image, { origin, ...rest }) =>
      fixture.queue.copyImage(fixture.secondImage, image, { destinationOrigin: origin, ...rest }),
    copyImageToBuffer: (fixture, image, area) => fixture.queue.copyImageToBuffer(image, fixture.buffer, area),
    copyBufferToImage: (fixture, image, area) => fixture.queue.copyBufferToImage(fixture.buffer, image, area),
  };
  const createAxisVector = (axis: number, value: number, others: number): number[] =>
    createRange(3).map((i) => (i === axis ? value : others));
  return Object.entries(commands).flatMap(([name, command]): Rule[] => [
    ...["width", "height", "layers"].flatMap((extent, axis): Rule[] => [
      [
        `${name}: no ${extent}`,
        "INVALID_SIZE",
        /at least 1/,
        (fixture) => command(fixture, fixture.image, { region: createAxisVector(axis, 0, 1) }),
      ],
      [
        `${name}: past the ${extent}`,
        "INVALID_SIZE",
        /ends past/,
        (fixture) => command(fixture, fixture.image, { origin: createAxisVector(axis, 1, 0), region: [4, 3, 2] }),
      ],
    ]),
    [
      `${name}: an origin outside`,
      "INVALID_SIZE",
      /within/,
      (fixture) => command(fixture, fixture.image, { origin: [0, 0, 2] }),
    ],
    [
      `${name}: a mapped image`,
      "INVALID_OPERATION",
      /unmap/,
      async (fixture) => command(fixture, await createMappedImage(fixture), {}),
    ],
    [
      `${name}: a negative origin`,
      "INVALID_SIZE",
      /whole/,
      (fixture) => command(fixture, fixture.image, { origin: [-1] }),
    ],
    [
      `${name}: a buffer for an image`,
      "INVALID_MEM_OBJECT",
      /an image/,
      (fixture) => command(fixture, fixture.buffer as never, {}),
    ],
    [
      `${name}: a released image`,
      "INVALID_MEM_OBJECT",
      /released/,
      (fixture) => command(fixture, releaseAndReturn(fixture.createImage(arrayImageOptions)), {}),
    ],
    [
      `${name}: a foreign image`,
      "INVALID_CONTEXT",
      /another/,
      async (fixture) => command(fixture, (await fixture.createForeignContext()).createImage(arrayImageOptions), {}),
    ],
    [
      `${name}: a bad wait list`,
      "INVALID_EVENT_WAIT_LIST",
      /waitFor/,
      (fixture) => command(fixture, fixture.image, { waitFor: [null] } as ImageArea),
    ],
    [
      `${name}: a released queue`,
      "INVALID_COMMAND_QUEUE",
      /released/,
      (fixture) => command({ ...fixture, queue: releaseAndReturn(fixture.context.createQueue()) }, fixture.image, {}),
    ],
  ]);
}

export function createCommandRules(): Rule[] {
  const createBufferImage = (fixture: ImageFixture, offset = 0): Image =>
    fixture.createImage({ buffer: fixture.buffer.subBuffer({ offset }) });
  return [
    ...[
      [
        "writeImage",
        "read-only",
        (fixture: ImageFixture, image: Image) => fixture.queue.writeImage(image, fixture.data),
      ] as const,
      [
        "readImage",
        "write-only",
        (fixture: ImageFixture, image: Image) => fixture.queue.readImage(image, Uint8Array),
      ] as const,
      ["mapImage", "none", (fixture: ImageFixture, image: Image) => fixture.queue.mapImage(image, Uint8Array)] as const,
    ].map(
      ([name, hostAccess, command]): Rule => [
        `${name} against hostAccess`,
        "INVALID_OPERATION",
        /hostAccess/,
        (fixture) => command(fixture, fixture.createImage({ hostAccess })),
      ],
    ),
    [
      "too little data",
      "INVALID_SIZE",
      /95 bytes/,
      (fixture) => fixture.queue.writeImage(fixture.image, fixture.data.subarray(1)),
    ],
    [
      "too little data for its pitch",
      "INVALID_SIZE",
      /101/,
      (fixture) => fixture.queue.writeImage(fixture.image, fixture.data, { rowPitch: 17 }),
    ],
    [
      "a row pitch below the row",
      "INVALID_SIZE",
      /rowPitch/,
      (fixture) => fixture.queue.writeImage(fixture.image, fixture.data, { rowPitch: 15 }),
    ],
    [
      "a slice pitch below the slice",
      "INVALID_SIZE",
      /slicePitch/,
      (fixture) => fixture.queue.readImage(fixture.image, Uint8Array, { slicePitch: 47 }),
    ],
    [
      "a slice pitch without slices",
      "INVALID_SIZE",
      /third axis/,
      (fixture) => fixture.queue.readImage(fixture.createImage(), Uint8Array, { slicePitch: 64 }),
    ],
    [
      "a result of part of an element",
      "INVALID_SIZE",
      /element/,
      (fixture) => fixture.queue.readImage(fixture.image, Float64Array, { region: [1] }),
    ],
    [
      "a colour of three components",
      "INVALID_VALUE",
      /four numbers/,
      (fixture) => fixture.queue.fillImage(fixture.image, [1, 1, 1]),
    ],
    [
      "a fraction for an integer channel",
      "INVALID_VALUE",
      /four integers/,
      (fixture) =>
        fixture.queue.fillImage(fixture.createImage({ format: { order: "R", type: "SIGNED_INT8" } }), [0.5, 0, 0, 0]),
    ],
    [
      "a copy between formats",
      "IMAGE_FORMAT_MISMATCH",
      /BGRA/,
      (fixture) => fixture.queue.copyImage(fixture.createImage({ format: { ...rgba8, order: "BGRA" } }), fixture.image),
    ],
    [
      "an overlapping copy",
      "MEM_COPY_OVERLAP",
      /same image/,
      (fixture) => fixture.queue.copyImage(fixture.image, fixture.image, { destinationOrigin: [1, 1], region: [2, 2] }),
    ],
    [
      "an overlap through a shared buffer",
      "MEM_COPY_OVERLAP",
      /storage/,
      (fixture) => fixture.queue.copyImage(createBufferImage(fixture), createBufferImage(fixture, 12)),
    ],
    [
      "an overlap with its own buffer",
      "MEM_COPY_OVERLAP",
      /storage/,
      (fixture) => fixture.queue.copyImageToBuffer(createBufferImage(fixture), fixture.buffer, { offset: 15 }),
    ],
    [
      "a copy past the buffer's end",
      "INVALID_SIZE",
      /past the buffer/,
      (fixture) => fixture.queue.copyImageToBuffer(fixture.image, fixture.buffer, { offset: 1 }),
    ],
    [
      "a copy from past the buffer's end",
      "INVALID_SIZE",
      /past the buffer/,
      (fixture) => fixture.queue.copyBufferToImage(fixture.buffer, fixture.image, { offset: 1 }),
    ],
  ];
}
