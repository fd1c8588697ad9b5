import { createContext, local, registerAdapter } from "@ndrange/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkAdapter } from "../../src/index.ts";
import { createFaultSource, findMarkedLines, launchGeometry } from "./fault.ts";
import { faults } from "./index.ts";

let context = null;
beforeAll(async () => {
  registerAdapter(checkAdapter);
  context = await createContext({ device: "check" });
});
afterAll(() => context.release());

/** Returns the findings, and the error if the launch failed. */
async function runKernel(source, { access, subBuffer }, { global, local: group } = launchGeometry, length = global) {
  const createSequence = (count) => Int32Array.from({ length: count }, (_, i) => i);
  const a = subBuffer
    ? context.createBuffer({ data: createSequence(length + 64) }).subBuffer({ offset: 128, size: 4 * length })
    : context.createBuffer({ data: createSequence(length), access });
  const [b, c] = [length, global].map((count) => context.createBuffer({ data: createSequence(count) }));
  const kernel = (await context.buildProgram(source, { name: "fault.cl" })).kernel("k");
  const event = context.queue.launch(kernel, { global: [global], local: [group], args: [a, b, c, local(4 * group)] });
  const error = await event.wait().catch((cause) => cause);
  return { findings: event.findings, error };
}

describe.for(faults)("$kind: $name", (fault) => {
  test("is found", async () => {
    const source = createFaultSource(fault, "faulty");
    const { findings, error } = await runKernel(source, fault);
    const bugs = findings.filter(({ isBug }) => isBug);
    expect([...new Set(bugs.map(({ kind }) => kind))]).toEqual([fault.kind]);

    const [{ variable, origin, location, otherLocation = location, workItems, message }] = bugs;
    expect(fault.kind === "uninitialised" ? origin.name : variable).toBe(fault.variable);
    expect(new Set([location.line, otherLocation.line])).toEqual(new Set(findMarkedLines(source)));
    const ids = new Set(workItems.map(({ global }) => global[0]));
    const hasTwoItems =
      !fault.isOneItem && ["data-race", "divergent-barrier", "divergent-sub-group", "async-copy"].includes(fault.kind);
    expect(ids.size).toBe(hasTwoItems ? 2 : 1);
    if (fault.items) expect(fault.items).toEqual(expect.arrayContaining([...ids]));
    expect(error.message).toContain(`fault.cl:${location.line}:${location.column}: error: ${message}`);
  });

  test("is not found once corrected", async () => {
    const { findings, error } = await runKernel(createFaultSource(fault, "corrected"), fault);
    expect(findings.filter(({ isBug }) => isBug)).toEqual([]);
    expect(error).toBeUndefined();
  });
});

const barrier = "barrier(CLK_LOCAL_MEM_FENCE);";

test.for([
  ["bank-conflict", "tile", "a tile's column", "local int tile[32][@{32 => 33}];\ntile[i][0] = g; // here"],
  ["bank-conflict", "tile", "every other word", "local int tile[64];\ntile[@{2 * i => i}] = g; // here"],
  [
    "bank-conflict",
    "tile",
    "a strided read, but not a broadcast",
    `local int tile[64];\ntile[i] = tile[i + 32] = g;\n${barrier}\nb[g] = tile[@{i % 2 * 32 => 32}]; // here`,
  ],
  ["uncoalesced", "a", "a strided read", "b[g] = a[@{32 * g => g}]; // here"],
  ["uncoalesced", "b", "a strided write, but not a reversed one", "b[@{32 * g => 63 - g}] = a[0]; // here"],
  [
    "uncoalesced",
    "a",
    "a row for each work-item",
    "for (int j = 0; j < 32; j++)\nb[g] += a[@{32 * g + j => 64 * j + g}]; // here",
  ],
])("%s on %s warns and fails nothing: %s", async ([kind, variable, , body]) => {
  const runVariant = (variant) => runKernel(createFaultSource({ body }, variant), {}, { global: 64, local: 32 }, 2048);
  const [line] = findMarkedLines(createFaultSource({ body }, "faulty"));
  expect(await runVariant("faulty")).toMatchObject({
    error: undefined,
    findings: [{ kind, variable, isBug: false, location: { line } }],
  });
  expect(await runVariant("corrected")).toEqual({ error: undefined, findings: [] });
});
