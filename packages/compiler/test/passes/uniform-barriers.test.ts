import { expect, test } from "vitest";
import { hasBarrier, printProcedure, validate, walk } from "../../src/entries/ir.ts";
import { analyzeGroupUniformity, makeBarriersUniform } from "../../src/entries/passes.ts";
import { prepareStatements } from "./support.ts";

const prelude = "#define SYNC barrier(CLK_GLOBAL_MEM_FENCE)";

function countUnprovedConditions(procedure) {
  const isUniform = analyzeGroupUniformity(procedure, false);
  let count = 0;
  walk(procedure.body.instructions, (instruction) => {
    if ("condition" in instruction && hasBarrier(instruction) && !isUniform(instruction.condition)) count++;
  });
  return count;
}

test.each(["p[i] = 1; SYNC;", "for (int j = 0; j < n; j++) { p[i] += j; SYNC; }", "if (get_group_id(0) == n) SYNC;"])(
  "a barrier that is provably uniform is left alone: %s",
  (statements) => {
    const procedure = prepareStatements(statements, { prelude });
    expect(makeBarriersUniform(procedure, { uniformLoads: false })).toBe(procedure);
  },
);

test.each([
  "if (i >= n) return; p[i] = 1; SYNC; q[i] = p[0];",
  "for (int j = i; j < n; j += 64) { p[j] = 1; SYNC; }",
  "if (p[i]) { SYNC; q[i] = 1; } else { q[i] = 2; SYNC; }",
  "while (p[i]) { for (int j = 0; j < q[i]; j++) { SYNC; if (q[j]) break; SYNC; } p[i]--; }",
])("any other barrier is moved under uniform conditions: %s", (statements) => {
  const before = prepareStatements(statements, { prelude });
  const after = makeBarriersUniform(before, { uniformLoads: false });
  validate(after);
  expect(countUnprovedConditions(before)).toBeGreaterThan(0);
  expect(countUnprovedConditions(after)).toBe(0);
  expect(printProcedure(after)).toContain("broadcast @vote");
});

test("a load from one address is uniform only where the backend says so", () => {
  const procedure = prepareStatements("if (*q) SYNC;", { prelude });
  expect(makeBarriersUniform(procedure, { uniformLoads: true })).toBe(procedure);
  expect(printProcedure(makeBarriersUniform(procedure, { uniformLoads: false }))).toContain("@vote");
});
