import type { Procedure } from "@ndrange/compiler/ir";
import { analyzeShapesAlongAxis, type VectorShapes } from "@ndrange/compiler/passes";

/** The vector shapes across the threads of a warp, in the grid's interior. */
export const analyzeWarpShapes = (procedure: Procedure): VectorShapes => analyzeShapesAlongAxis(procedure, 0, 1);
