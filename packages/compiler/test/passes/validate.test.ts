import { expect, test } from "vitest";
import { Builder, bool, i32, validate } from "../../src/entries/ir.ts";

const wordAccess = {
  object: { name: "a", space: "local", size: 4, align: 4 },
  address: i32(0),
  space: "local",
  bytes: 4,
  align: 4,
};

function buildProcedure(emit) {
  const builder = new Builder();
  return { name: "bad", parameters: [], body: builder.buildRegion(() => void emit(builder)) };
}

function useOutsideBranch(builder) {
  const inner = [];
  builder.buildIf(bool(true), () => void inner.push(builder.load("i32", wordAccess)));
  builder.store(wordAccess, inner[0]);
}

test.each([
  ["add takes (i32, i32) but is given (i32, bool)", (b) => b.buildOperation("add", "i32", [i32(1), bool(true)])],
  ["add has 1 operands", (b) => b.buildOperation("add", "i32", [i32(1)])],
  ["add cannot give f32", (b) => b.buildOperation("add", "f32", [i32(1), i32(2)])],
  ["fadd is not defined on i32", (b) => b.op("fadd", i32(1), i32(2))],
  ["if takes (bool) but is given (i32)", (b) => b.buildIf(i32(1), () => [])],
  ["a yield takes (i32) but is given ()", (b) => b.buildIf(bool(true), () => [i32(1)])],
  ["an access of 4 bytes cannot hold f64", (b) => b.load("f64", wordAccess)],
  ["an access takes (ptr) but is given (i32)", (b) => b.load("i32", { ...wordAccess, object: undefined })],
  ["a value (load) is defined twice", (b) => b.append(b.load("i32", wordAccess))],
  ["store uses a value (load) out of its scope", useOutsideBranch],
])("the validator reports: %s", (rule, emit) => {
  expect(() => validate(buildProcedure(emit))).toThrow(`Invalid IR in bad: ${rule}`);
});

test("the validator follows calls", () => {
  const callee = buildProcedure(useOutsideBranch);
  expect(() => validate({ ...buildProcedure((b) => b.call(callee, [])), name: "caller" })).toThrow("Invalid IR in bad");
});
