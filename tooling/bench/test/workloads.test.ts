import { describeOnEachDevice, sampleItems } from "@ndrange/testing";
import { createContext } from "ndrange";
import { beforeAll, expect, test } from "vitest";
import { createNdrangeRuntime, findMismatch, workloads } from "../src/index.ts";
import { parseOptions } from "../src/options.ts";
import { everydayWorkloads } from "../src/workloads/everyday.ts";
import { groups } from "../src/workloads/groups.ts";
import { imageWorkloads } from "../src/workloads/images.ts";
import { operations } from "../src/workloads/operations.ts";
import { comparisons } from "../src/workloads/placements.ts";
import { readWorkloadSources } from "../src/workloads/sources.ts";
import { computeExpectedOutput } from "./references.ts";

const all = [...workloads, ...imageWorkloads, ...comparisons.map(({ withProperties }) => withProperties)];

test("--filter takes groups and single workloads", () => {
  const { workloads: chosen, startUp } = parseOptions(["--filter", "images,saxpy"]);
  expect([chosen, startUp]).toEqual([["saxpy", ...groups.images], false]);
  expect(() => parseOptions(["--filter", "constructor"])).toThrow("names no workload");
});

describeOnEachDevice("the benchmark's workloads", (device) => {
  let runtime: Awaited<ReturnType<typeof createNdrangeRuntime>>;

  beforeAll(async () => {
    const context = await createContext({ device });
    runtime = await createNdrangeRuntime(context, readWorkloadSources(groups.images));
    return () => context.release();
  });

  test.for(sampleItems(all, 3))(
    "$name agrees with JavaScript, on the first launch and after several",
    async (workload) => {
      const { kernel = workload.name } = workload;
      const launch = workload.launch("reduced");
      const expected = computeExpectedOutput(kernel, launch);
      const prepared = runtime.prepare(kernel, launch);
      const findMismatches = async () => {
        await prepared.run(1);
        return (await prepared.readOutputs()).map((actual) => findMismatch(actual, expected, launch.outliers));
      };
      expect(await findMismatches()).toEqual([undefined]);
      await prepared.run(4);
      prepared.reset();
      expect(await findMismatches()).toEqual([undefined]);
      prepared.release();
    },
  );

  test.for(device === "check" ? [] : sampleItems(everydayWorkloads, 3))(
    "$name agrees with the check device",
    async (workload) => {
      const launch = workload.launch("reduced");
      const readOutputsOn = async (options) => {
        using context = await createContext(options);
        const prepared = (await createNdrangeRuntime(context, readWorkloadSources([]))).prepare(workload.name, launch);
        await prepared.run(1);
        return await prepared.readOutputs();
      };
      const [[expected], [actual]] = [
        await readOutputsOn({ device: "check" }),
        await readOutputsOn({ device, specialise: "always" }),
      ];
      expect(findMismatch(actual, expected, launch.outliers)).toBeUndefined();
    },
  );

  test.for(operations.filter(({ name }) => /1KiB|10000/.test(name)))("$name has its effect", async (operation) => {
    const prepared = operation.prepare(runtime, "reduced");
    await prepared.run();
    await prepared.run();
    expect(await prepared.verifyResult()).toBe(true);
    prepared.release();
  });
});
