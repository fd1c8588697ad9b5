import { Breakpoint, Debugger, interceptLaunch, listScopes } from "@ndrange/debug-adapter";
import { expect, test } from "vitest";
import { createTestInput, outputNames } from "../src/devices/device.ts";
import { openNdrangeDevice } from "../src/devices/ndrange.ts";
import { generateSample } from "../src/generator/sample.ts";

const kernelCount = Number(process.env.NDRANGE_DEBUG_KERNELS ?? 6);
const referenceName = process.env.NDRANGE_DEBUG_REFERENCE ?? "cpu";
const stopCount = 3;
const countersIndex = outputNames.indexOf("counters");

/** The integers among the variables and their members. */
function listIntegers(node) {
  if (node.type?.includes("*")) return [];
  if (node.listMembers) return node.listMembers().flatMap(listIntegers);
  if (node.elements)
    return Array.from({ length: node.elements.count }, (_, index) =>
      listIntegers(node.elements.getElement(index)),
    ).flat();
  return /^u?(char|short|int|long)$/.test(node.type) && node.value !== "<uninitialised>" ? [node] : [];
}

/** Runs to the end, and returns what some work-items show at `line`. Each is read in a replay. */
async function readShownValues(loaded, line) {
  const target = await Debugger.create(loaded, () => {});
  const sites = target.launch.program.debugStatements.filter(({ statement }) => statement.location.line === line);
  target.breakpoints.setLineBreakpoints([[sites[0].statement, new Breakpoint(1, { hitCondition: "% 3" })]]);
  const getThread = () => target.listThreads().find(({ item }) => item.id === target.currentId);
  const shown = [];
  while (shown.length < stopCount && (await target.execute(() => target.continue()))) {
    await target.execute(() => target.stepBack(getThread()));
    await target.execute(() => target.step(getThread(), "over"));
    const thread = getThread();
    expect(thread.frames[0].statement.location.line).toBe(line);
    const scope = { machine: thread.machine, item: thread.item, frame: thread.frames[0] };
    const id = target.expressions.compile(scope.frame, "ID").evaluateValue(scope);
    const scopes = listScopes(target, thread, scope.frame).filter(({ hint }) => hint);
    shown.push({ id: id.extent.view.getInt32(id.extent.start, true), nodes: scopes.flatMap(listIntegers) });
  }
  target.breakpoints.setLineBreakpoints([]);
  if (shown.length === stopCount) expect(await target.execute(() => target.continue())).toBeUndefined();
  return shown;
}

test("the values at a kernel's last statement are those that a normal run stores", {
  timeout: 20_000 * kernelCount,
}, async () => {
  let onLaunch = async () => {};
  const debugDevice = await openNdrangeDevice("debugger", {
    device: "check",
    layers: [interceptLaunch((loaded) => onLaunch(loaded))],
  });
  const referenceDevice = await openNdrangeDevice(referenceName, { device: referenceName });
  let [valueCount, comparedKernelCount] = [0, 0];
  for (let seed = 0; comparedKernelCount < kernelCount; seed++) {
    const input = createTestInput(generateSample(seed));
    const lines = input.source.split("\n");
    const lineIndex = lines.findLastIndex((line) => /out\[OWN\(0\)\] .= hash;/.test(line));
    let shown = [];
    onLaunch = async (loaded) => {
      shown = await readShownValues(loaded, lineIndex + 1);
    };
    const debugOutputs = await debugDevice.run(input);

    // The normal run stores the same variables after its counters, as two words each.
    const counters = input.buffers[countersIndex];
    let end = counters.length;
    const stores = shown.map(({ id, nodes }) => {
      const words = nodes.map(
        ({ expression }) =>
          `counters[${end++}] = (ulong)${expression}; counters[${end++}] = (ulong)${expression} >> 32;`,
      );
      return `if (ID == ${id}) { ${words.join(" ")} }`;
    });
    const extended = new Uint32Array(end);
    extended.set(counters);
    const source = lines.toSpliced(lineIndex, 0, ...stores).join("\n");
    const outputs = await referenceDevice.run({
      ...input,
      source,
      buffers: input.buffers.with(countersIndex, extended),
    });

    const stored = new BigUint64Array(outputs[countersIndex].slice(counters.length).buffer);
    const values = shown.flatMap(({ nodes }) => nodes.map(({ value }) => BigInt.asUintN(64, BigInt(value))));
    expect(values, `seed ${seed}`).toEqual([...stored]);
    const expectedOutputs = outputs.with(countersIndex, outputs[countersIndex].slice(0, counters.length));
    const isEqual = debugOutputs.every((words, index) =>
      Buffer.from(words.buffer).equals(Buffer.from(expectedOutputs[index].buffer)),
    );
    expect(isEqual, `the buffers of seed ${seed}`).toBe(true);
    valueCount += values.length;
    if (values.length > 0) comparedKernelCount++;
  }
  console.info(`${valueCount} values in ${comparedKernelCount} kernels`);
  for (const device of [debugDevice, referenceDevice]) device.release();
});
