/** The findings that a checking device reports for a launch. */
import type { AddressSpace, Location, Triple } from "@ndrange/compiler/ir";

export type BugKind =
  | "out-of-bounds"
  | "misaligned"
  | "null-dereference"
  | "data-race"
  | "uninitialised"
  | "divergent-barrier"
  | "divergent-sub-group"
  | "async-copy"
  | "trap"
  | "access-violation";

export type FindingKind = BugKind | "bank-conflict" | "uncoalesced";

export interface WorkItem {
  /** The value of `get_global_id`, including the launch's offset. */
  readonly global: Triple;
  readonly local: Triple;
  readonly group: Triple;
}

/** Occurrences with the same kind, variable and lines are merged into one finding, which describes the first. */
export interface Finding {
  readonly kind: FindingKind;
  /** A bug fails the launch. `bank-conflict` and `uncoalesced` affect only performance. */
  readonly isBug: boolean;
  /** One sentence, which does not repeat `location`. */
  readonly message: string;
  /** The variable or kernel argument. Absent for a barrier, and for a pointer into no object. */
  readonly variable?: string;
  readonly space?: AddressSpace;
  /** For library code, the location of the call site. */
  readonly location: Location;
  /** The earlier access of a race, or the barrier at which other work-items wait. */
  readonly otherLocation?: Location;
  /** The work-item at `location`, then the other one in a race or a divergence. */
  readonly workItems: readonly WorkItem[];
  /** The declaration that an uninitialized value comes from. */
  readonly origin?: { readonly name: string; readonly location?: Location };
  /** The number of occurrences. */
  readonly count: number;
}

/** One line, which starts with `file:line:column`. */
export function renderFinding({ location: { file, line, column }, kind, isBug, message, count }: Finding): string {
  const repeats = count > 1 ? ` (${count} times)` : "";
  return `${file}:${line}:${column}: ${isBug ? "error" : "warning"}: ${message}${repeats} [${kind}]`;
}
