import type { typed } from "@ndrange/compiler";
import type { Facts } from "./facts.ts";
import type { FlowAnalysis } from "./flow.ts";
import type { Geometry } from "./group-geometry.ts";

/** Targets of the jumps in a statement. A program point is identified by an arbitrary object. */
export interface JumpTargets {
  readonly break?: object;
  readonly continue?: object;
  readonly return: { result?: Facts };
}

export interface AnalysisContext {
  readonly flow: FlowAnalysis;
  readonly geometry: Geometry;
  readonly exits: JumpTargets;
  /** Facts of the value loaded by the innermost compound assignment. */
  readonly current?: Facts;
  readonly onBuiltin: (call: typed.BuiltinExpression) => void;
  /** Calls and statement expressions recurse into statements through these two, which avoids an import cycle. */
  readonly runStatement: (context: AnalysisContext, statement: typed.Statement) => void;
  readonly runFunction: (
    context: AnalysisContext,
    definition: typed.FunctionDefinition,
    args: readonly Facts[],
  ) => Facts;
}
