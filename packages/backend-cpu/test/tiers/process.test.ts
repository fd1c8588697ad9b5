/** What may end or hang a process is tested in a child process. */
import { execFile } from "node:child_process";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { instructionSets, nativeInstructionSets } from "../instruction-sets.ts";
import { divisions, faults, wildReadResult, wildReads } from "./faults.ts";

function runChild(scenario, instructionSet, nodeFlags = []) {
  const script = join(import.meta.dirname, "child.ts");
  const args = [...nodeFlags, "--conditions=ndrange-source", script, scenario, instructionSet];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { timeout: 55_000, killSignal: "SIGKILL" }, (error, stdout, stderr) =>
      resolve({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** The child must exit by itself, and print nothing else. */
async function getChildResult(...args) {
  const { status, stdout, stderr } = await runChild(...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout);
}

const faultResults = new Map();
const getFaultResults = (name) => faultResults.getOrInsertComputed(name, () => getChildResult("faults", name));

describe.each(instructionSets)("%s", (instructionSet) => {
  describe.each(["never", "always"])("with specialise %s, the process survives", (specialise) => {
    let [results, reference] = [];
    beforeAll(async () => {
      const runs = await Promise.all([instructionSet, "wasm"].map(getFaultResults));
      [results, reference] = runs.map((run) => run[specialise]);
    });

    test.for(Object.keys(wildReads))("%s far outside its buffer", (title) => {
      const success = { ran: instructionSet, output: wildReadResult };
      expect(instructionSet === "wasm" ? [success, "OUT_OF_RESOURCES"] : [success]).toContainEqual(results[title]);
    });

    test.for(Object.entries(faults))("%s", ([title, [, expected]]) => {
      expect(results[title]).toEqual(Array.isArray(expected) ? { ran: instructionSet, output: expected } : expected);
    });

    test.for(Object.keys(divisions))("%s", (title) => {
      expect(results[title]).toEqual({ ran: instructionSet, output: reference[title].output });
    });
  });
});

describe.each([nativeInstructionSets[0] ?? "wasm"])("an endless loop in %s does not prevent", (instructionSet) => {
  test("process.exit", async () => {
    expect(await runChild("exit", instructionSet)).toEqual({ status: 7, stdout: "", stderr: "" });
  });

  test("the process from exiting once the context is released", async () => {
    expect(await getChildResult("release", instructionSet)).toBe("released");
  });

  test("an uncaught exception from ending the process", async () => {
    expect(await runChild("throw", instructionSet)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("uncaught"),
    });
  });

  test("terminating the thread that owns the context", async () => {
    expect(await getChildResult("terminateOwner", instructionSet)).toBe("terminated");
  });
});

describe.skipIf(nativeInstructionSets.length === 0)('"auto"', () => {
  test("runs the fastest native code, prints nothing, and does not keep the process alive", async () => {
    const [fastest] = instructionSets;
    const expected = { ran: fastest, context: fastest, default: fastest, available: instructionSets };
    expect(await getChildResult("describe", "auto")).toEqual(expected);
  });

  test.for([
    ["--no-experimental-ffi", /node:ffi is unavailable/],
    ["--disable-wasm-trap-handler", /no guard region/],
    ["--permission --allow-fs-read=* --allow-worker --allow-ffi --no-warnings", /permission model/],
  ])("falls back to WebAssembly under %s", async ([flags, reason]) => {
    expect(await getChildResult("describe", "auto", flags.split(" "))).toEqual({
      ran: "wasm",
      context: "wasm",
      default: "wasm",
      available: ["wasm"],
      reason: expect.stringMatching(reason),
    });
  });
});
