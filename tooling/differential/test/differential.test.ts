import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describeOnGpu, getShard } from "@ndrange/testing";
import { expect, test } from "vitest";
import { compareDevices } from "../src/compare.ts";
import { createTestInput } from "../src/devices/device.ts";
import { openNdrangeDevice } from "../src/devices/ndrange.ts";
import { generateSample } from "../src/generator/sample.ts";
import { shrinkSample } from "../src/shrink.ts";

function runTester(flags) {
  const main = join(import.meta.dirname, "../src/main.ts");
  return spawnSync(process.execPath, ["--conditions=ndrange-source", main, ...flags.split(" ")], { encoding: "utf8" });
}

test("check and cpu agree on a batch", () => {
  const shard = getShard(4);
  const count = 40 / shard.count;
  const seed = 1 + shard.index * count;
  const { stdout, status } = runTester(`--devices check,cpu --seed ${seed} --count ${count} --shrink 0`);
  expect(stdout).toMatch(new RegExp(`^${count} of ${count} kernels agree`));
  expect(status).toBe(0);
});

describeOnGpu("on a GPU", () => {
  test("check and webgpu agree on a batch", () => {
    expect(runTester("--devices check,webgpu --seed 2 --count 4 --shrink 0").stdout).toMatch(/^4 of 4 kernels agree/);
  });
});

test("a seed always generates the same test input", () => {
  expect(createTestInput(generateSample(7))).toEqual(createTestInput(generateSample(7)));
  expect(createTestInput(generateSample(7)).source).not.toBe(createTestInput(generateSample(8)).source);
});

test("a device that miscompiles is caught, and the kernel shrinks to the fault", async () => {
  const correctDevice = await openNdrangeDevice("sound", { device: "check" });
  const faultyDevice = {
    name: "faulty",
    run: (testInput) =>
      correctDevice.run({ ...testInput, source: testInput.source.replaceAll("atomic_add(", "atomic_sub(") }),
  };
  const reproducesFailure = async (sample) =>
    (await compareDevices(sample, [correctDevice, faultyDevice]))?.kind === "faulty differs from sound";
  let seed = 0;
  while (
    !createTestInput(generateSample(seed)).source.includes("atomic_add(") ||
    !(await reproducesFailure(generateSample(seed)))
  )
    seed++;

  const { source, launch } = createTestInput(await shrinkSample(generateSample(seed), reproducesFailure));
  correctDevice.release();
  expect(source).toContain("atomic_add(");
  expect(source.length).toBeLessThan(1500);
  expect(launch.global.every((size) => size <= 2)).toBe(true);
});

test.each([
  ["--count many", '--count is "many"'],
  ["--devices check,abacus", "abacus"],
])("%s is refused", (flags, cause) => {
  const { stderr, status } = runTester(flags);
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
});
