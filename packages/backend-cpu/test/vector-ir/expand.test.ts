import { expect, test } from "vitest";
import { buildLegal } from "../../src/legalize/expand.ts";
import { createBinding, VectorBuilder } from "../../src/vector-ir/builder.ts";
import { getType } from "../../src/vector-ir/types.ts";
import { createWasmTarget } from "../../src/wasm/target.ts";

test("a rotation's constant count is reduced before it is rounded to a double", () => {
  const builder = new VectorBuilder();
  const target = { ...createWasmTarget({}), supportsOperation: ({ opcode }) => opcode !== "rotl" };
  const type = getType("i64", 2);
  const operands = [createBinding(type), builder.getConstant(type, 2n ** 62n + 4n)];
  const [rotated] = builder.buildRegion(() => [buildLegal({ builder, target }, "rotl", type, operands)]).yields;
  const rightShift = rotated.operands.find(({ opcode }) => opcode === "ushr");
  expect(rightShift.operands[1].values).toEqual([60]);
});
