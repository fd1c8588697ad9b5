import { expect, test } from "vitest";
import { compareDevices } from "../src/compare.ts";
import { createTestInput } from "../src/devices/device.ts";
import { openNdrangeDevice } from "../src/devices/ndrange.ts";
import { generateSample } from "../src/generator/sample.ts";

test("generated float arithmetic is inexact, so a device that contracts it is detected", async () => {
  const reference = await openNdrangeDevice("reference", { device: "check" });
  const cpu = await openNdrangeDevice("cpu", { device: "cpu" });
  const contracting = {
    name: "contracting",
    run: (testInput) =>
      cpu.run({ ...testInput, source: testInput.source.replace("FP_CONTRACT OFF", "FP_CONTRACT ON") }),
  };
  const samples = Array.from({ length: 60 }, (_, seed) => generateSample(seed));
  let disagreement: string | undefined;
  for (const sample of samples.filter((each) => createTestInput(each).source.includes("hash_floats"))) {
    expect(await compareDevices(sample, [reference, cpu])).toBeUndefined();
    disagreement = (await compareDevices(sample, [reference, contracting]))?.kind;
    if (disagreement) break;
  }
  reference.release();
  cpu.release();
  expect(disagreement).toBe("contracting differs from reference");
});

test("half arithmetic is generated, and omitted on every device if one lacks it", async () => {
  const samples = Array.from({ length: 20 }, (_, seed) => generateSample(seed));
  const sample = samples.find((each) => createTestInput(each).source.includes("hash_halves"));
  const reference = await openNdrangeDevice("reference", { device: "check" });
  const floatOnly = {
    name: "float-only",
    run: (testInput) => reference.run({ ...testInput, source: `#undef cl_khr_fp16\n${testInput.source}` }),
  };
  expect((await compareDevices(sample, [reference, floatOnly]))?.kind).toBe("float-only differs from reference");
  expect(await compareDevices(sample, [reference, { ...floatOnly, lacksHalf: true }])).toBeUndefined();
  reference.release();
});
