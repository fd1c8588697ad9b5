import type { Procedure } from "@ndrange/compiler/ir";
import { unrollStridedLoops, type VectorShapes } from "@ndrange/compiler/passes";
import { analyzeWarpShapes } from "./warp.ts";

/** Unrolls the loops whose loads can then merge into vectors, or overlap their latencies. */
export function unrollForLoads(procedure: Procedure): Procedure {
  let shapes: VectorShapes | undefined;
  const unrolled = unrollStridedLoops(procedure, {
    getUnrollFactor: (size) => (size <= 24 ? 8 : size <= 200 ? 4 : 1),
    isProfitable({ access }, stride) {
      shapes ??= analyzeWarpShapes(procedure);
      // A load that is uniform across the warp is served from a cache.
      return stride === 4 || (access.space !== "local" && shapes(access.address)?.stride !== 0);
    },
  });
  return unrolled ?? procedure;
}
