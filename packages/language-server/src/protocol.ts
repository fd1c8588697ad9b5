/** What the server adds to the Language Server Protocol. A client can import this without the server. */
import type { TargetChoice } from "ndrange/target-names";
import type { Range } from "vscode-languageserver";

export {
  defaultTarget,
  type NamedTarget,
  type TargetChoice,
  type TargetName,
  targetChoices,
} from "ndrange/target-names";

export interface InitializationOptions {
  readonly target?: TargetChoice;
  /** The client has the commands in `kernelCommands`, so their lenses are shown. */
  readonly runsKernels?: boolean;
  /**
   * Whether inactive branches are published as hints with the tag `Unnecessary`. The default is true unless the client
   * sets `runsKernels`: such a client knows this protocol and gets the ranges from `ndrange/analysed`.
   */
  readonly inactiveHints?: boolean;
}

/** Client to server. Overrides the project file's target; null removes the override. */
export const setTarget = "ndrange/setTarget";
export interface SetTargetParams {
  readonly target: TargetChoice | null;
}

/** Server to client, after each analysis of an open document. */
export const analyzedNotification = "ndrange/analysed";
export interface AnalyzedParams {
  readonly uri: string;
  readonly version: number;
  /** The label of the target that was used. */
  readonly target: string;
  /** The ranges that the preprocessor skipped. */
  readonly inactive: readonly Range[];
  readonly kernels: readonly { readonly name: string; readonly range: Range }[];
}

/** Client to server, a request with `{ uri }`. The header need not be open. The result is a `HeaderUsage`. */
export const headerUsageRequest = "ndrange/headerUsage";
/** Whether a header is included by no kernel source, only by kernel sources, or by host code too. */
export type HeaderUsage = "none" | "kernel" | "shared";

/** A lens calls each with the document's URI and the kernel's name. */
export const kernelCommands = {
  run: "ndrange.run",
  runOn: "ndrange.runOn",
  debug: "ndrange.debug",
  check: "ndrange.check",
  compare: "ndrange.compareDevices",
} as const;
