import type { Procedure } from "@ndrange/compiler/ir";
import { analyzeTrailingZeros, findVec4Accesses, type Vec4Accesses } from "@ndrange/compiler/passes";

/**
 * The accesses to buffers and local memory that fall in four aligned words, which a GPU transfers with one instruction.
 */
export function findAlignedVec4Accesses(procedure: Procedure): Vec4Accesses {
  const getTrailingZeros = analyzeTrailingZeros(procedure);
  return findVec4Accesses(procedure.body, ({ object }, base, displacement) =>
    (object?.slot !== undefined || object?.space === "local") && getTrailingZeros(base) >= 4
      ? displacement & ~15
      : undefined,
  );
}
