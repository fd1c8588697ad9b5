import { compile } from "@ndrange/compiler";
import { createContext, registerAdapter } from "@ndrange/core";
import { expect, test } from "vitest";
import { checkAdapter } from "../src/index.ts";
import { checkTarget } from "../src/target.ts";
import { planClosures } from "../src/translate/outlining.ts";

registerAdapter(checkAdapter);

const stepCount = 600;
const steps = Array.from({ length: stepCount }, (_, k) => `if (x >= 0) x += ${k};`);

/** `p[i]` is read before the large statement expression, and used after it. */
const source = `kernel void k(global int *p) {
  int i = get_local_id(0), x = 0;
  int sum = p[i] + ({ ${steps.join(" ")} barrier(CLK_GLOBAL_MEM_FENCE); ${"x += p[3 - i];".repeat(200)} x; });
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[i] = sum;
}`;

test("a large procedure is split into closures of bounded size", () => {
  const [kernel] = compile(source, { target: checkTarget }).kernels;
  const { exports } = planClosures(kernel.getEntry().body.instructions.at(-1).callee);
  expect(exports.size).toBeGreaterThan(10);
  expect(Math.max(...[...exports.keys()].map(({ items }) => items.length))).toBeLessThanOrEqual(500);
});

test("values and barriers cross closures", async () => {
  using context = await createContext({ device: "check" });
  const program = await context.buildProgram(source);
  const buffer = context.createBuffer({ data: Int32Array.of(1, 2, 3, 4) });
  context.queue.launch(program.kernel("k"), { global: [4], local: [4], args: [buffer] });
  const expected = [1, 2, 3, 4].map((value) => value + (stepCount * (stepCount - 1)) / 2 + 200 * (5 - value));
  expect([...(await context.queue.read(buffer, Int32Array))]).toEqual(expected);
});
