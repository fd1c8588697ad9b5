import { expect, test } from "vitest";
import { parseProcedure, printProcedure, validate } from "../../src/entries/ir.ts";
import { generalKernel } from "../../src/entries/passes.ts";
import { argumentBufferObject } from "../../src/index.ts";
import { compileKernel } from "../lower/support.ts";

const everyForm = `object @a: private, align 8, size 16
object @p: global, align 4, slot 64
object @launch.1: constant, align 16, size 2, contents "00ff"
procedure k(%0: i32) {
  declare @a
  %1: i32 = load volatile @p[%0]:2 in generic align 1 vector(2, 8) padding
  %2: i32 = broadcast @launch[global.x]:4
  %3: i32 = load @launch.1[local.y]:1
  %4: i32 = atomic.compareExchange @p[group.z]:4, %1, -1
  %5: i64 = atomic.load global[@p]:8
  store @a[0]:8, -9223372036854775808_i64
  barrier local global
  barrier
  memory fence
  check %2 < undefined_i32, "a \\"quoted\\"; message"
  set $x, 1e+21_f64
  set $x.1, NaN_f32
  %6: f64 = get $x
  %7: f32, %8: bool = call k.1(-0_f32, true)
  %9: f32 = if %8 {
    yield -Infinity_f32
  } else {
    yield 0.5_f32
  }
  %10: i32 = loop (%11: i32 = %3) {
    %12: bool = ult %11, %4
    on exit yield %11
  } while %12 {
    carry 0
  }
  return %10
}

procedure k.1(%0: f32, %1: bool) library specialized (1) {
  return %0, %1
}
`;

test("every form of the text reads back unchanged", () => {
  const procedure = parseProcedure(everyForm);
  validate(procedure);
  expect(printProcedure(procedure)).toBe(everyForm);
  expect(procedure.body.instructions[2].access.object).toBe(argumentBufferObject);
});

test("a compiled kernel reads back unchanged, before and after the generic passes", () => {
  const kernel = compileKernel(`
    constant float table[] = { 0.1f, 2 };
    kernel void k(global float4 *p, local int *counts, int n) {
      for (int i = 0; i < n; i++) p[i] = sin(p[i]) * table[i & 1];
      barrier(CLK_LOCAL_MEM_FENCE);
      if (atomic_inc(counts) == 0) printf("%d\\n", n);
    }`);
  for (const procedure of [kernel.getEntry(), generalKernel(kernel)]) {
    const text = printProcedure(procedure);
    const parsed = parseProcedure(text);
    validate(parsed);
    expect(printProcedure(parsed)).toBe(text);
  }
});

test.each([
  ["%x: i32 = add %y, 1", "line 2: %y is not defined"],
  ["%x: i32 = add 1, 1\n%x: i32 = add 1, 2", "line 3: %x is defined twice"],
  ["%x: i32 = plus 1, 1", 'line 2: unknown instruction "plus"'],
  ["%x: int = add 1, 1", 'line 2: expected "bool" or'],
  ["add 1, 1", "line 2: add needs a result"],
  ["%x: i32 = barrier", "line 2: the instruction has 0 results, but 1 are declared"],
  ["store @p[0]:4, 1", "line 2: object @p is not declared"],
  ["set $x, 1.5", 'line 2: expected a value, but found "1.5"'],
  ["call f()", "procedure f is not defined"],
  ["if true {", "unexpected end of text"],
])("%j is rejected", (body, message) => {
  expect(() => parseProcedure(`procedure k() { ; a comment\n${body}\n}`)).toThrow(message);
});
