import { readFileSync } from "node:fs";
import { createContext } from "@ndrange/core";
import { describe, expect, test, vi } from "vitest";
import { chooseGang } from "../../src/pipeline/gang.ts";
import { outlinePolicy } from "../../src/wasm/outline-policy.ts";
import { instructionSets } from "../instruction-sets.ts";

vi.mock("../../src/pipeline/gang.ts", { spy: true });

const source = readFileSync(new URL("gang-widths.cl", import.meta.url), "utf8");
const input = Uint32Array.from({ length: 1024 }, (_, index) => Math.imul((index + 1) ** 3, 0x9e3779b1) ^ (index >> 1));

/** The output of each kernel, by name. */
async function runKernels(lanes, instructionSet = "wasm") {
  vi.mocked(chooseGang).mockClear().mockReturnValue({ lanes, rows: 1 });
  using context = await createContext({ device: "cpu", instructionSet, threads: 1 });
  const program = await context.buildProgram(source);
  const outputs = {};
  for (const [, name] of source.matchAll(/^KERNEL\((\w+)\)/gm)) {
    const output = context.createBuffer({ size: input.byteLength });
    context.queue.launch(program.kernel(name), {
      global: [250],
      args: [context.createBuffer({ data: input }), output],
    });
    outputs[name] = await context.queue.read(output, Uint32Array);
  }
  expect(chooseGang).toHaveBeenCalledTimes(Object.keys(outputs).length);
  return outputs;
}

const expected = await runKernels(1);

describe.each(instructionSets)("on %s", (instructionSet) => {
  test.each([4, 8, 16, 32])("a gang of %i lanes computes what scalar code does", async (lanes) => {
    expect(await runKernels(lanes, instructionSet)).toEqual(expected);
  });
});

test("outlining into many small functions changes no result", async ({ onTestFinished }) => {
  const original = { ...outlinePolicy };
  onTestFinished(() => void Object.assign(outlinePolicy, original));
  Object.assign(outlinePolicy, { procedureCost: 0, regionCost: 20 });
  expect(await runKernels(16)).toEqual(expected);
});
