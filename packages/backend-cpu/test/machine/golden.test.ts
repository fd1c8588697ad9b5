import { expect, test } from "vitest";
import { printMachineCode } from "./print-machine-code.ts";
import { buildFunction, toyBackend, vectorType } from "./toy-backend.ts";

const cases = {
  // The accumulators stay in place, the counter is advanced after its last use, and the head is at the bottom.
  accumulators({ builder, load, store, buildCountedLoop }) {
    const zero = builder.getConstant(vectorType, 0);
    const factor = load(0);
    const sums = buildCountedLoop([zero, zero], (carried, counter) =>
      carried.map((sum, index) => builder.apply("fma", load(16 * index, counter), factor, sum)),
    );
    for (const [index, sum] of sums.entries()) store(sum, 16 * index);
  },

  // The value that the loop does not use is spilled before it, and the invariant without a register is a memory operand.
  "loop-pressure"({ builder, load, store, buildCountedLoop }) {
    const [unused, first, second] = [load(0), load(16), load(32)];
    const results = buildCountedLoop([load(48), load(64), load(80)], ([a, b, c]) => [
      builder.apply("fmul", a, first),
      builder.apply("fmul", b, first),
      builder.apply("fmul", c, second),
    ]);
    for (const [index, value] of [...results, unused].entries()) store(value, 16 * index);
  },

  // Only the cold block stores and reloads the carried values.
  "cold-pressure"({ builder, parameters, load, store, buildCountedLoop }) {
    const results = buildCountedLoop([load(0), load(16), load(32)], (carried, counter) => {
      const emitCold = () => {
        for (const [index, value] of [load(48), load(64), load(80)].entries()) store(value, 16 * index);
        return [];
      };
      builder.buildIf(builder.compare("eq", counter, parameters[1]), emitCold, undefined, "consequent");
      return carried.map((value) => builder.apply("sqrt", value));
    });
    for (const [index, value] of results.entries()) store(value, 16 * index);
  },

  // Only the first load is folded: a store follows the second, and the third has two uses.
  "load-folding"({ builder, load, store }) {
    const first = builder.apply("fadd", load(0), load(16));
    const stale = load(32);
    store(first, 32);
    const shared = load(48);
    store(builder.apply("fadd", builder.apply("fadd", shared, stale), shared), 0);
  },

  // Conditions become jumps, and a trap or a poll does not end its block. The second trap is redundant.
  conditions({ builder, parameters: [a, b, c], load, store, buildCountedLoop }) {
    const isOutside = builder.apply(
      "or",
      builder.compare("ule", a, b),
      builder.apply("not", builder.compare("ult", c, a)),
    );
    for (const failure of [3, 4]) builder.append({ kind: "trap", condition: isOutside, failure });
    const condition = builder.apply(
      "and",
      builder.compare("slt", a, b),
      builder.apply("not", builder.compare("eq", b, c)),
    );
    const [value] = builder.buildIf(
      condition,
      () => [load(0)],
      () => [builder.getConstant(vectorType, 1)],
    );
    const emitStore = (_, counter) => {
      store(value, 0, counter);
      return [];
    };
    buildCountedLoop([], emitStore, 1);
  },

  // The product moves into the side that uses it. The root is used in a loop there, and stays outside that loop.
  sinking({ builder, parameters: [a, b], load, store, buildCountedLoop }) {
    const input = load(0);
    const [product, root] = [builder.apply("fmul", input, input), builder.apply("sqrt", input)];
    const emitProduct = () => {
      store(product, 0);
      return [];
    };
    const emitRoot = (_, counter) => {
      store(root, 0, counter);
      return [];
    };
    builder.buildIf(builder.compare("eq", a, b), emitProduct, () => buildCountedLoop([], emitRoot));
  },

  // Four parts with two live values each fit in four registers only one or two at a time.
  scheduling({ builder, load, store }) {
    const parts = [0, 16, 32, 48];
    const inputs = parts.map((offset) => load(offset));
    const squares = inputs.map((input) => builder.apply("fmul", input, input));
    const results = inputs.map((input, index) => builder.apply("fsub", squares[index], input));
    for (const [index, result] of results.entries()) store(result, parts[index]);
  },
};

test.for(Object.keys(cases))("%s", async (name) => {
  const { selected, allocated } = printMachineCode(buildFunction(cases[name]), toyBackend);
  await expect(`${selected}\n${allocated}`).toMatchFileSnapshot(`golden/${name}.txt`);
});
