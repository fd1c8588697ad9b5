import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";

/** Rejects if the process aborts. It also waits for Dawn's process to exit, since that holds the same stdout. */
async function runInWorker(scenario, ending) {
  const args = ["--conditions=ndrange-source", `${import.meta.dirname}/worker-fixture.ts`, scenario, ending];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 60_000 });
  return stdout.trim().split("\n");
}

describeOnGpu("a worker thread", () => {
  test.each([
    ["throw", ["pending", "thrown", "exit 1"]],
    ["exit", ["pending", "exit 3"]],
    ["terminate", ["pending", "exit 1"]],
    ["process exit", ["pending"]],
  ])("that ends by %s during a read does not abort the process", async (ending, expected) => {
    expect((await runInWorker("pending", ending)).toSorted()).toEqual(expected.toSorted());
  });

  test.each([
    ["runs commands", "compute", "257,524288,true"],
    ["shares its device", "interop", "true,7,0,5,6"],
    ["recovers from the end of Dawn's process", "loss", "DEVICE_LOST,3"],
  ])("%s, and exits without releasing anything", async (_, scenario, expected) => {
    expect(await runInWorker(scenario, "return")).toEqual([expected, "exit 0"]);
  });
});
