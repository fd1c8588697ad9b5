import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scheduleInstructions } from "../../src/native/machine/scheduling/index.ts";
import { choices, generateFunction, smallMachine } from "./random-function.ts";

const getRegisters = ({ operands }, role) =>
  operands.filter((each) => each.role === role).map(({ register }) => register);
const isStore = ({ effect, trap }) => effect === "write" && !trap;

function isDependent(earlier, later) {
  if (getRegisters(later, "use").some((value) => getRegisters(earlier, "definition").includes(value))) return true;
  if (earlier.effect === "none" || later.effect === "none") return false;
  return isStore(earlier) || isStore(later) || (earlier.effect === "write" && later.effect === "write");
}

test("a schedule is a permutation that keeps every dependence", async () => {
  let reorderedCount = 0;
  const property = fc.property(choices, (list) => {
    const input = generateFunction(list);
    const originals = input.blocks.map(({ instructions }) => instructions);
    scheduleInstructions(input, smallMachine);
    for (const [blockIndex, original] of originals.entries()) {
      const order = input.blocks[blockIndex].instructions.map((instruction) => original.indexOf(instruction));
      expect(order.toSorted((a, b) => a - b)).toEqual([...original.keys()]);
      const inversions = order.flatMap((later, position) =>
        order.slice(position).flatMap((earlier) => (earlier < later ? [[earlier, later]] : [])),
      );
      expect(inversions.filter(([earlier, later]) => isDependent(original[earlier], original[later]))).toEqual([]);
      if (inversions.length > 0) reorderedCount++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200, endOnFailure: true });
  expect(reorderedCount).toBeGreaterThan(20);
});
