import { compile, geometryOffsets, slotOffsets } from "@ndrange/compiler";
import { scalarIrFormat } from "@ndrange/compiler/passes";
import { expect, test } from "vitest";
import { gpu } from "../../compiler/test/lower/support.ts";
import { buildVariantIr, guardRemainderPass, LoadProver, threadMappingPasses, VariantSelector } from "../src/index.ts";
import { getNeighborChoices } from "../src/tuning/candidates.ts";

const passes = { name: "test", format: scalarIrFormat, passes: [...threadMappingPasses, guardRemainderPass] };
const limits = { maxWorkGroupSize: 1024, maxWorkItemSizes: [1024, 1024, 64], localMemorySize: 32_768 };
const itemCount = 2 ** 22;

/** A selector over a simulated device, on which a variant takes `getDuration(label)` milliseconds. */
function createDevice(statement, getDuration, { type = "gpu", ...factoryOptions } = {}) {
  const source = `kernel void k(global float *p, global const float *q) { int i = get_global_id(0); ${statement} }`;
  const [kernel] = compile(source, { target: gpu }).kernels;
  const specifications = [];
  const factory = {
    widestAccess: 4,
    hasDeviceClock: true,
    createVariant(specification) {
      specifications.push(specification);
      return { isBuilt: true, ir: buildVariantIr(passes, specification) };
    },
    getIr: ({ ir }) => ir,
    buildInBackground: async () => {},
    ...factoryOptions,
  };
  const selector = new VariantSelector(kernel, factory, { type, limits }, "auto");

  function createCommand(size = 4 * itemCount) {
    const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
    const geometry = { global: [itemCount, 1, 1], local: [64, 1, 1] };
    argumentBuffer.set(geometry.global, geometryOffsets.globalSize / 4);
    argumentBuffer.set(geometry.local, geometryOffsets.localSize / 4);
    for (const [index, { offset }] of kernel.parameters.entries()) {
      argumentBuffer[(offset + slotOffsets.size) / 4] = index === 0 ? 4 * itemCount : size;
      argumentBuffer[(offset + slotOffsets.address) / 4] = (index + 1) * 2 ** 28;
    }
    return { argumentBuffer, geometry, bindings: [0, 1].map(() => ({ kind: "buffer", offset: 0 })) };
  }

  /** Launches until the choice is final. Returns each launch's variant, as "factor/threads". */
  async function launchUntilFinal() {
    const labels = [];
    for (let isFinal = false; !isFinal;) {
      const selection = selector.selectVariant(createCommand());
      const { factors, groupSize } = selection.variant.ir;
      labels.push(`${factors[0]}/${groupSize[0]}`);
      selection.timer?.stop(getDuration(labels.at(-1)));
      isFinal = selection.isFinal;
      await new Promise((resolve) => setTimeout(resolve));
    }
    return labels;
  }
  return { selector, specifications, createCommand, launchUntilFinal };
}

const copy = "p[i] = q[i];";

test.for([
  ["the plain kernel", { "1/64": 4 }, "1/64"],
  ["a neighbor of a neighbor", { "2/256": 4.5, "2/128": 4 }, "2/128"],
  ["the cost model's choice, in a near tie", { "2/256": 4.99 }, "4/256"],
])("measurement can select %s", async ([, durations, expected]) => {
  const labels = await createDevice(copy, (label) => durations[label] ?? 5).launchUntilFinal();
  expect([labels[0], labels.at(-1)]).toEqual(["4/256", expected]);
});

test("a slow candidate gets two launches", async () => {
  const labels = await createDevice(copy, (label) => (label === "1/64" ? 50 : 5)).launchUntilFinal();
  expect(labels.filter((label) => label === "1/64")).toHaveLength(2);
});

test.for([
  ["a launch that is mostly overhead", 0.005, {}],
  ["a device without a clock", 5, { hasDeviceClock: false }],
  ["a CPU", 5, { type: "cpu" }],
  ["candidates that fail to build", 5, { buildInBackground: () => Promise.reject(new Error("no registers")) }],
])("one variant runs for %s", async ([, duration, options]) => {
  expect(new Set(await createDevice(copy, () => duration, options).launchUntilFinal()).size).toBe(1);
});

test("the factors stay fixed where the driver could fuse a product differently", async () => {
  const statement = "float product = q[i] * q[0]; p[i] += product;";
  const getFactors = async (driverContractsFloats) => {
    const labels = await createDevice(statement, () => 5, { driverContractsFloats }).launchUntilFinal();
    return new Set(labels.map((label) => label.split("/")[0])).size;
  };
  expect(await getFactors(true)).toBe(1);
  expect(await getFactors(false)).toBeGreaterThan(1);
});

test("loops stay unrolled where the driver could fuse a product differently", async () => {
  const statement =
    "float sum = 0, product = 0; for (int j = 0; j < 999; j++) { sum += product; product = q[i + j] * sum; } p[i] = sum;";
  const { launchUntilFinal, specifications } = createDevice(statement, () => 5, { driverContractsFloats: true });
  await launchUntilFinal();
  const choices = specifications.flatMap(({ coarseningConstraints }) => coarseningConstraints.choice ?? []);
  expect(new Set(choices.map(({ isPlain }) => isPlain))).toEqual(new Set([false]));
});

test("the neighbors of a group of five warps have a power of two of threads", () => {
  const { selector, createCommand, specifications } = createDevice(copy, () => 5);
  const { ir } = selector.selectVariant(createCommand()).variant;
  const choices = getNeighborChoices(specifications[0], { ...ir, groupSize: [160, 1, 1] });
  expect(choices.flatMap(({ groupSize }) => groupSize ?? [])).toEqual([64, 256]);
});

test("a variant's loads are proved for the launches in which they are in bounds", () => {
  const { selector, createCommand } = createDevice("p[i] = q[i] + q[(int)q[0]];");
  const { ir } = selector.selectVariant(createCommand()).variant;
  const prover = new LoadProver(ir);
  // All loads but the indirect one.
  expect(prover.getProvedLoads(createCommand().argumentBuffer).size).toBe(ir.factors[0] + 1);
  expect(prover.getProvedLoads(createCommand(4 * itemCount - 1).argumentBuffer)).toBeUndefined();
  expect(prover.getProvedLoads(createCommand(8 * itemCount).argumentBuffer)).toBeDefined();
});
