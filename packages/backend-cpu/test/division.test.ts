import { createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { avx2Target } from "../src/native/x64/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

test.each([
  ["1000000007", false],
  ["j", true],
])("a 64-bit remainder by %s uses a divide instruction: %s", (divisor, expected) => {
  const { instructions } = buildVariant(`out[i] = (ulong)indices[i] * indices[i + 1] % ${divisor}`, avx2Target);
  expect(instructions.some(({ opcode, type }) => opcode === "urem" && type.element === "i64")).toBe(expected);
});

const divisors = [3n, 7n, 10n, 2013265921n, 2n ** 32n + 1n, 2n ** 61n - 1n, 2n ** 63n - 1n];
const dividends = BigInt64Array.from(
  [0n, 2n ** 63n, ...divisors, ...divisors.map((divisor) => (2n ** 64n / divisor) * divisor)].flatMap((value) => [
    value - 1n,
    value,
    value + 1n,
    -value,
  ]),
);

test.each(instructionSets)("64-bit division by constants is exact on %s", async (instructionSet) => {
  using context = await createContext({ device: "cpu", instructionSet });
  const statements = divisors.map(
    (divisor) => `*out++ = x / ${divisor}L; *out++ = (ulong)x % ${divisor}UL; *out++ = *in % ${divisor}L;`,
  );
  const program = await context.buildProgram(`kernel void k(global const long *in, global long *out) {
    long x = in[get_global_id(0)];
    out += get_global_id(0) * ${3 * divisors.length};
    ${statements.join("\n")}
  }`);
  const expected = BigInt64Array.from(
    [...dividends].flatMap((x) =>
      divisors.flatMap((divisor) => [x / divisor, BigInt.asUintN(64, x) % divisor, dividends[0] % divisor]),
    ),
  );
  const output = context.createBuffer({ size: expected.byteLength });
  context.queue.launch(program.kernel("k"), {
    global: [dividends.length],
    args: [context.createBuffer({ data: dividends }), output],
  });
  expect(await context.queue.read(output, BigInt64Array)).toEqual(expected);
});

test.each(instructionSets)("32-bit division by a uniform divisor is exact on %s", async (instructionSet) => {
  const uniformDivisors = Int32Array.of(1, -1, 3, 49, -107, 65_537, 2 ** 31 - 1, -(2 ** 31), -2);
  const getDividends = (divisor) =>
    [divisor, 2 ** 31, 2 ** 32 - 1, 2 ** 30].flatMap((limit) => {
      const multiple = limit - (limit % (divisor >>> 0));
      return [multiple - 1, multiple, multiple + 1, -multiple];
    });
  const input = Int32Array.from([...uniformDivisors].flatMap(getDividends));
  using context = await createContext({ device: "cpu", instructionSet });
  const program =
    await context.buildProgram(`kernel void k(global const int *in, global const int *divisors, global int *out) {
    int i = get_global_id(0), x = in[i], divisor = divisors[get_group_id(0)];
    out[i] = x / divisor;
    out[i + ${input.length}] = (uint)x / (uint)divisor;
  }`);
  const getDivisor = (index) => uniformDivisors[index >> 4];
  const expected = Int32Array.of(
    ...input.map((x, index) => x / getDivisor(index)),
    ...input.map((x, index) => (x >>> 0) / (getDivisor(index) >>> 0)),
  );
  const output = context.createBuffer({ size: expected.byteLength });
  const args = [...[input, uniformDivisors].map((data) => context.createBuffer({ data })), output];
  context.queue.launch(program.kernel("k"), { global: [input.length], local: [16], args });
  expect(await context.queue.read(output, Int32Array)).toEqual(expected);
});
