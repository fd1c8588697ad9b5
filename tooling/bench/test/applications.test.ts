import { createContext } from "ndrange";
import { afterAll, expect, test } from "vitest";
import { createNdrangeRuntime } from "../src/index.ts";
import { applicationWorkloads } from "../src/workloads/applications.ts";
import { doubleWorkloads } from "../src/workloads/double.ts";
import { groups } from "../src/workloads/groups.ts";
import { halfWorkloads } from "../src/workloads/half.ts";
import { readWorkloadSources } from "../src/workloads/sources.ts";
import { subGroupWorkloads } from "../src/workloads/sub-groups.ts";

const context = await createContext({ device: "check" });
const runtime = await createNdrangeRuntime(
  context,
  readWorkloadSources([...groups.applications, ...groups.double, ...groups.half, ...groups["sub-groups"]]),
);
afterAll(() => context.release());

// The benchmark compares outputs with a peer's, which proves nothing if they are undefined, NaN or constant.
test.for([...applicationWorkloads, ...doubleWorkloads, ...halfWorkloads, ...subGroupWorkloads])(
  "$name passes the check device, with finite and varied outputs",
  async (workload) => {
    const prepared = runtime.prepare(workload.name, workload.launch("reduced"));
    await prepared.run(1);
    const [output] = await prepared.readOutputs();
    expect(output.every(Number.isFinite)).toBe(true);
    expect(new Set(output).size).toBeGreaterThan(4);
  },
);
