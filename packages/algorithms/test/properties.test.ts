/**
 * By default each device checks each property for one type and variant, and a sampled run checks a share of those.
 * NDRANGE_TEST_ALGORITHMS=types checks every type, and =large checks a length over 2^24.
 */
import { describeOnGpu, getShard, sampleItems } from "@ndrange/testing";
import { afterAll, beforeAll, describe, test } from "vitest";
import { type Context, createContext, getDevices } from "../../ndrange/src/index.ts";
import { openWorkspace } from "../src/support/workspace.ts";
import { properties } from "./properties.ts";
import { createRandom } from "./values.ts";

const mode = process.env.NDRANGE_TEST_ALGORITHMS;
const lengths = mode === "large" ? [2 ** 24 + 43] : [0, 1, 2, 251, 16411];
const hasOpencl = (await getDevices()).some(({ id }) => id.startsWith("opencl"));

function declareProperties(device, deviceIndex, workspaceOverrides?) {
  let context: Context;
  beforeAll(async () => {
    context = await createContext({ device });
    Object.assign(openWorkspace(context), workspaceOverrides);
  });
  afterAll(() => context.release());
  const rotation = deviceIndex + getShard(1000).index;
  const trials = properties.flatMap(({ name, check, types: supportedTypes, variantCount }, propertyIndex) => {
    // A software GPU compiles 64-bit arithmetic too slowly for the default run.
    const types = supportedTypes.filter((Type) => mode || device !== "webgpu" || Type.BYTES_PER_ELEMENT < 8);
    const selected =
      mode === "types" ? types : [types[mode === "large" ? 0 : (rotation * 3 + propertyIndex) % types.length]];
    return selected.map((Type, typeIndex) => ({ name, check, Type, variant: (rotation + typeIndex) % variantCount }));
  });
  for (const { name, check, Type, variant } of sampleItems(trials, 4)) {
    test(`${name}: ${Type.name}, variant ${variant}`, { timeout: 300_000 }, async () => {
      const random = createRandom(rotation + 1);
      for (const length of lengths) await check({ context, Type, length, random, variant });
      await context.queue.finish();
    });
  }
}

describe("on cpu", () => declareProperties("cpu", 0));
describeOnGpu("on webgpu", () => declareProperties("webgpu", 1));
describe.runIf(hasOpencl)("on opencl", () => declareProperties("opencl", 2));
describe.runIf(mode !== "large")("on check", () => {
  describe("with the CPU kernels", () => declareProperties("check", 2));
  describe("with the GPU kernels", () => declareProperties("check", 3, { isGpu: true }));
});

// On `cpu`, the tiles form several blocks, and their work-groups wait for each other on different threads.
describe.each([
  ["cpu", 1_600_033],
  ["check", 8209],
])("a single-pass scan on %s", (device, length) => {
  test.each([
    ["scan sums", Float32Array, 0],
    ["scan sums", BigInt64Array, 3],
    ["scan keeps the order of operands", Uint32Array, 0],
  ])("%s, case %#", { timeout: 60_000 }, async (propertyName, Type, variant) => {
    using context = await createContext({ device });
    Object.assign(openWorkspace(context), { isGpu: true, minimumSinglePassLength: 1 });
    const { check } = properties.find(({ name }) => name === propertyName);
    await check({ context, Type, length, random: createRandom(1), variant });
  });
});
