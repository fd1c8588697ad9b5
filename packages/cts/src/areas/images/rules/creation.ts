/** Validation rules for creating images and samplers. */
import { rgba8 } from "../samples.ts";
import { arrayImageOptions, type Rule } from "./fixture.ts";

export function createCreationRules(): Rule[] {
  const createSizeRules = (name: string, createOptions: (size: number) => object): Rule[] =>
    [0, 1.5, 2 ** 16].map((invalidSize) => [
      `${name} of ${invalidSize}`,
      "INVALID_IMAGE_SIZE",
      RegExp(name),
      (fixture) => fixture.createImage(createOptions(invalidSize)),
    ]);
  return [
    ...createSizeRules("width", (width) => ({ width })),
    ...createSizeRules("height", (height) => ({ height })),
    ...createSizeRules("depth", (depth) => ({ height: 1, depth })),
    ...createSizeRules("arraySize", (arraySize) => ({ arraySize })),
    [
      "more bytes than a buffer may have",
      "INVALID_IMAGE_SIZE",
      /limit/,
      (fixture) => fixture.createImage({ width: 2048, height: 2048, depth: 2048 }),
    ],
    ["an unknown type", "INVALID_IMAGE_DESCRIPTOR", /type is "4d"/, (fixture) => fixture.createImage({ type: "4d" })],
    ["a missing size", "INVALID_IMAGE_DESCRIPTOR", /height/, (fixture) => fixture.createImage({ type: "2d" })],
    [
      "depth with layers",
      "INVALID_IMAGE_DESCRIPTOR",
      /arraySize/,
      (fixture) => fixture.createImage({ ...arrayImageOptions, depth: 2 }),
    ],
    ["no format", "INVALID_IMAGE_FORMAT_DESCRIPTOR", /format/, (fixture) => fixture.createImage({ format: undefined })],
    [
      "an order that its type forbids",
      "INVALID_IMAGE_FORMAT_DESCRIPTOR",
      /BGRA/,
      (fixture) => fixture.createImage({ format: { order: "BGRA", type: "FLOAT" } }),
    ],
    [
      "an unsupported format",
      "IMAGE_FORMAT_NOT_SUPPORTED",
      /RGBA/,
      (fixture) => fixture.createImage({ format: { ...rgba8, order: "RGB" } }),
    ],
    ["an unknown access", "INVALID_VALUE", /access/, (fixture) => fixture.createImage({ access: "read" })],
    ["an unknown host access", "INVALID_VALUE", /hostAccess/, (fixture) => fixture.createImage({ hostAccess: "read" })],
    ["an unknown option", "INVALID_VALUE", /"heigth"/, (fixture) => fixture.createImage({ heigth: 2 })],
    ["data of another size", "INVALID_SIZE", /96 bytes.*16/, (fixture) => fixture.createImage({ data: fixture.data })],
    ["pitches without data", "INVALID_IMAGE_DESCRIPTOR", /pitches/, (fixture) => fixture.createImage({ rowPitch: 64 })],
    [
      "a 1d_buffer image without a buffer",
      "INVALID_IMAGE_DESCRIPTOR",
      /buffer/,
      (fixture) => fixture.createImage({ type: "1d_buffer" }),
    ],
    [
      "a buffer for another type",
      "INVALID_IMAGE_DESCRIPTOR",
      /buffer/,
      (fixture) => fixture.createImage({ type: "1d", buffer: fixture.buffer }),
    ],
    [
      "a buffer with data",
      "INVALID_VALUE",
      /data/,
      (fixture) => fixture.createImage({ width: 24, buffer: fixture.buffer, data: fixture.data }),
    ],
    [
      "a buffer that is too small",
      "INVALID_IMAGE_SIZE",
      /100 bytes/,
      (fixture) => fixture.createImage({ width: 25, buffer: fixture.buffer }),
    ],
    [
      "a misaligned buffer",
      "MISALIGNED_SUB_BUFFER_OFFSET",
      /offset 2/,
      (fixture) => fixture.createImage({ buffer: fixture.buffer.subBuffer({ offset: 2 }) }),
    ],
    [
      "more access than its buffer",
      "INVALID_VALUE",
      /read-only/,
      (fixture) =>
        fixture.createImage({ access: "read-write", buffer: fixture.buffer.subBuffer({ access: "read-only" }) }),
    ],
    [
      "repeating in pixels",
      "INVALID_VALUE",
      /normalizedCoords/,
      (fixture) => fixture.context.createSampler({ addressing: "repeat" }),
    ],
    [
      "an unknown addressing mode",
      "INVALID_VALUE",
      /addressing/,
      (fixture) => fixture.context.createSampler({ addressing: "wrap" as never }),
    ],
    [
      "an unknown filter",
      "INVALID_VALUE",
      /filter/,
      (fixture) => fixture.context.createSampler({ filter: "cubic" as never }),
    ],
  ];
}
