import type { Case, FunctionDefinition, Label as SourceLabel, VariableSymbol } from "../checker/typed-tree.ts";
import type { Builder } from "../ir/builder.ts";
import type { Location, Value } from "../ir/nodes.ts";
import type { Span } from "../source/source-file.ts";
import type { Escape } from "./escapes.ts";
import type { Label } from "./flow/flow.ts";
import type { Storage } from "./lvalues.ts";
import type { Program } from "./program.ts";

/** The lowering state at a point within a function. */
export interface Scope {
  readonly program: Program;
  readonly definition: FunctionDefinition;
  readonly builder: Builder;
  readonly contractsFloats: boolean;
  /** Returns undefined in library code. */
  readonly locate: (span: Span) => Location | undefined;
  readonly variables: Map<VariableSymbol, Storage>;
  /** The static variables that the function or its callees reference. */
  readonly statics: Set<VariableSymbol>;
  readonly labels: Map<SourceLabel | Case, Label>;
  /** Those of the full expressions that are being lowered, outermost first. */
  readonly escapes: Escape[];
  readonly result: Storage;
  readonly returnLabel: Label;
  readonly breakLabel?: Label;
  readonly continueLabel?: Label;
  /** The old value that the innermost compound assignment loaded. */
  readonly current?: readonly Value[];
}
