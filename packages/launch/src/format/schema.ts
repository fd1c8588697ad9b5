/** Version 1 of the launch file format: the source of both validation and the JSON Schema. */
import { channelOrders, channelTypes, samplerBits } from "@ndrange/compiler";
import * as z from "zod/mini";
import { numeralPattern } from "../data/values.ts";
import { createOptionalSchema, definesSchema, pathSchema } from "../json/schemas.ts";
import type { Contents } from "../launch.ts";
import type { ArgumentKind } from "../run/arguments.ts";
import { sweepSchema } from "../tune/sweep.ts";

const createIntegerSchema = (minimum: number): z.ZodMiniType<number> => z.int().check(z.minimum(minimum));
const createSizesSchema = (minimum: number): z.ZodMiniType<number[]> =>
  z.array(createIntegerSchema(minimum)).check(z.minLength(1), z.maxLength(3));
const createKeySchema = (table: object): z.ZodMiniType<string> => z.enum(Object.keys(table));
const nonNegativeNumber = z.number().check(z.minimum(0));

const fileFormats = ".npy, .csv, .tsv, .png or .jpg; or raw little-endian bytes for .bin, .raw or raw:PATH.";
const sources = ["values", "fill", "generate", "file"] as const;

/** Values are checked against their types when they are encoded. */
const contents = {
  values: createOptionalSchema(z.array(z.unknown()), "The elements. Lists of lists give a shape."),
  fill: createOptionalSchema(z.unknown(), "The value of every element."),
  generate: createOptionalSchema(
    z.enum(["zeros", "iota", "random"]),
    "Generated elements. iota counts 0, 1, 2 and so on.",
  ),
  file: createOptionalSchema(pathSchema, `The file that holds the elements: ${fileFormats}`),
  length: createOptionalSchema(createIntegerSchema(1), "The number of elements."),
  seed: createOptionalSchema(
    createIntegerSchema(0),
    "For random. By default it follows the launch's seed and the parameter's name.",
  ),
  min: createOptionalSchema(z.number(), "The least value of random, or the first of iota."),
  max: createOptionalSchema(z.number(), "The limit of random, which only integers reach, or where iota starts again."),
};

type LooseContents = Omit<Contents, "values" | "fill"> & { readonly values?: unknown; readonly fill?: unknown };

function createContentsCheck(mustHaveSource: boolean): z.core.$ZodCheck<LooseContents> {
  return z.superRefine((value: LooseContents, context) => {
    const reportIssue = (message: string, key?: keyof Contents): void =>
      context.addIssue({ code: "custom", message, path: key ? [key] : [], input: key ? value[key] : value });
    const [source, second] = sources.filter((key) => value[key] !== undefined);
    if (second) reportIssue(`must be left out where there is "${source}"`, second);
    if (mustHaveSource && !source) reportIssue("must have values, fill, generate or file");
    const kind = value.generate ?? source ?? "random";
    for (const key of ["seed", "min", "max"] as const) {
      if (value[key] === undefined || kind === "random" || (kind === "iota" && key !== "seed")) continue;
      reportIssue(`must be left out where there is "${kind}"`, key);
    }
  });
}

const expectation = z
  .strictObject({
    ...contents,
    length: createOptionalSchema(createIntegerSchema(1), "Checks only this many elements, from the first."),
    ulp: createOptionalSchema(
      nonNegativeNumber,
      "How many steps from one float to the next a value may be off. By default none.",
    ),
    tolerance: createOptionalSchema(nonNegativeNumber, "The absolute difference that is allowed. By default none."),
  })
  .check(createContentsCheck(true));

const memory = {
  ...contents,
  shape: createOptionalSchema(createSizesSchema(1), "Width, then height, then depth or layers."),
  access: createOptionalSchema(z.enum(["read-write", "read-only", "write-only"]), "What the kernel may do with it."),
  expect: createOptionalSchema(expectation, "What it must hold after the launch."),
  save: createOptionalSchema(pathSchema, `The file that it is saved to after the launch: ${fileFormats}`),
};

const buffer = z
  .strictObject({
    ...memory,
    channels: createOptionalSchema(
      createIntegerSchema(1).check(z.maximum(4)),
      "For a buffer of scalars: how many neighbours make a pixel.",
    ),
    onChip: createOptionalSchema(
      z.enum(["prefer", "require"]),
      "Asks for on-chip memory. require fails where there is none.",
    ),
    channel: createOptionalSchema(createIntegerSchema(0), "The memory channel, as a hint."),
    location: createOptionalSchema(createIntegerSchema(0), "The id of one of the device's memory partitions."),
  })
  .check(createContentsCheck(false), z.describe("A buffer."));

const format = z.strictObject({
  order: createOptionalSchema(createKeySchema(channelOrders), "The channels of a pixel."),
  type: createOptionalSchema(createKeySchema(channelTypes), "How a channel is stored."),
});

const image = z
  .strictObject({ ...memory, format: createOptionalSchema(format, "The image's format.") })
  .check(createContentsCheck(false), z.describe("An image."));

const sampler = z
  .strictObject({
    normalizedCoords: createOptionalSchema(z.boolean(), "Coordinates run from 0 to 1. By default they count pixels."),
    addressing: createOptionalSchema(
      createKeySchema(samplerBits.addressing),
      "What lies outside the image. By default clamp_to_edge.",
    ),
    filter: createOptionalSchema(createKeySchema(samplerBits.filter), "By default nearest."),
  })
  .check(z.describe("A sampler."));

const local = z
  .strictObject({ localBytes: createIntegerSchema(1).check(z.describe("The bytes of local memory for each group.")) })
  .check(z.describe("A local pointer."));

export const argumentSchemas: Readonly<Record<Exclude<ArgumentKind, "value">, z.ZodMiniType>> = {
  buffer,
  image,
  sampler,
  local,
};

function createLaunchSchema(argument: z.ZodMiniType): z.ZodMiniObject {
  return z
    .strictObject({
      $schema: z.optional(z.string()),
      version: z.literal(1).check(z.describe("The version of this format.")),
      source: pathSchema.check(z.describe("The kernel's file. Every path is relative to this file.")),
      kernel: createOptionalSchema(z.string(), "The kernel's name. It is needed when the file has several."),
      device: createOptionalSchema(
        z.string(),
        "cpu, opencl, webgpu or check. By default a hardware GPU, else the CPU.",
      ),
      defines: z.optional(definesSchema),
      includePaths: createOptionalSchema(z.array(pathSchema), "Directories to search for includes."),
      options: createOptionalSchema(z.string(), "Other OpenCL build options, such as -cl-std=CL2.0."),
      global: createOptionalSchema(createSizesSchema(1), "The work-items on each axis."),
      local: createOptionalSchema(createSizesSchema(1), "The size of a group."),
      offset: createOptionalSchema(createSizesSchema(0), "The first global id on each axis."),
      seed: createOptionalSchema(createIntegerSchema(0), "The seed of random data. By default 1."),
      args: createOptionalSchema(z.record(z.string(), argument), "By parameter name. What is left out is inferred."),
      tune: z.optional(sweepSchema),
    })
    .check(z.meta({ title: "ndrange launch file" }));
}

/** Arguments are validated later, because the kernel's parameter types select among `argumentSchemas`. */
export const launchSchema: z.ZodMiniObject = createLaunchSchema(z.unknown());

/** The schema for editors. Parameter types are unknown there, so an argument may have any form. */
export function createEditorSchema(): z.ZodMiniType {
  const raw = z.strictObject({ $raw: z.string().check(z.describe("Hexadecimal bytes, in the order of memory.")) });
  const numeral = z.string().check(z.regex(numeralPattern));
  const value: z.ZodMiniType = z.lazy(() =>
    z.union([z.number(), numeral, z.boolean(), z.array(value), raw, z.record(z.string(), value)]),
  );
  return createLaunchSchema(z.union([buffer, image, sampler, local, value, z.null()]));
}
