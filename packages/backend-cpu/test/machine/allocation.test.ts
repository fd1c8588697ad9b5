import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NativeLimitError } from "../../src/native/generate.ts";
import { allocateRegisters } from "../../src/native/machine/allocation/index.ts";
import { maximumFrameSize, StackFrame } from "../../src/native/machine/allocation/spill-slots.ts";
import { sinkInstructions } from "../../src/native/machine/sink.ts";
import { checkAllocation } from "./check-allocation.ts";
import { printMachineCode } from "./print-machine-code.ts";
import { choices, generateFunction, smallMachine } from "./random-function.ts";
import { buildFunction, toyBackend } from "./toy-backend.ts";

function allocate(input) {
  const frame = new StackFrame();
  return { frame, code: allocateRegisters(input, smallMachine, frame) };
}

test("every use finds its value, and every constraint holds", async () => {
  const property = fc.property(choices, (list) => {
    const input = generateFunction(list);
    // The checker also fails if sinking moves a definition off a path to one of its uses.
    if (list.length % 2 === 0) sinkInstructions(input);
    const { code, frame } = allocate(input);
    checkAllocation(input, code, smallMachine, frame);
  });
  await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
});

test("the checker rejects an allocation that lacks its stores", () => {
  const input = generateFunction(Array.from({ length: 1000 }, (_, index) => (59 + 7919 * index ** 2) % 5039));
  const { code, frame } = allocate(input);
  const broken = code.map((items) => items.filter(({ destination }) => destination?.kind !== "stack"));
  expect(() => checkAllocation(input, broken, smallMachine, frame)).toThrow(/^v\d+ in b\d+/);
});

/** Copies `count` vectors `repetitions` times. All are live at once, because the first store may overwrite any. */
const buildCopies = (count, repetitions) =>
  buildFunction(({ load, store }) => {
    for (let repetition = 0; repetition < repetitions; repetition++)
      for (const value of Array.from({ length: count }, (_, index) => load(16 * index))) store(value, 0);
  });

test("spill slots are reused", () => {
  expect(printMachineCode(buildCopies(10, 20), toyBackend).allocated).toMatch(/^frame 96\n/);
});

test("a function whose frame is too large is refused", () => {
  expect(() => printMachineCode(buildCopies(maximumFrameSize / 16 + 5, 1), toyBackend)).toThrow(NativeLimitError);
});
