/** Formats the findings of one launch, and deduplicates them. */
import { at } from "@ndrange/compiler";
import type { Location } from "@ndrange/compiler/ir";
import type { Finding, FindingKind, Geometry, WorkItem } from "@ndrange/core";
import { decodeWorkItem, formatWorkItem } from "../machine/geometry.ts";
import type { Extent } from "../machine/objects.ts";
import type { WorkItemState } from "../machine/work-item.ts";
import type { Program } from "../translate/program.ts";
import { actions, type ConflictingAccess, siteShift } from "./races.ts";
import { getTaintOrigin } from "./taint.ts";

/** The maximum number of findings kept. It applies separately to bugs and to performance warnings. */
const maximumFindingCount = 64;
/** A fault can cause an infinite loop, so a launch stops after this many faults. */
const maximumFaultCount = 1_000_000;

type Details = Pick<Finding, "message" | "workItems"> & Partial<Finding>;

export class Report {
  /** Receives each bug at its first occurrence. */
  onBug: ((finding: Finding) => void) | undefined;
  readonly #program: Program;
  readonly #geometry: Geometry;
  readonly #findings = new Map<string, Omit<Finding, "count"> & { count: number }>();
  readonly #findingCounts = { bugs: 0, others: 0 };
  #faultCount = 0;

  constructor(program: Program, geometry: Geometry) {
    this.#program = program;
    this.#geometry = geometry;
  }

  get findings(): Finding[] {
    return [...this.#findings.values()];
  }

  /** True once the fault limit or the finding limit is reached. The launch then stops. */
  get isFull(): boolean {
    return this.#faultCount >= maximumFaultCount || this.#findingCounts.bugs >= maximumFindingCount;
  }

  /** Reports an access that was invalid and therefore skipped. */
  reportInvalidAccess(
    item: WorkItemState,
    action: number,
    extent: Extent,
    offset: number,
    size: number,
    align: number,
  ): void {
    const { name, space, address } = extent;
    const site = action >> siteShift;
    const addAccessFinding = (kind: FindingKind, cause: string): void =>
      this.#addFinding(kind, site, `${name} ${action & actions.write}`, () => ({
        ...(name ? getSubject(extent) : {}),
        message:
          `${this.#formatWorkItem(item.id)} ${formatVerb(action)} ` +
          `${size} ${size === 1 ? "byte" : "bytes"} ${cause}`,
        workItems: [this.#decodeWorkItem(item.id)],
      }));
    const position = `at offset ${offset} of ${space} '${name}'`;
    if (extent.isNull) {
      if (name) addAccessFinding("null-dereference", `through '${name}', which is null`);
      else if (offset >>> 0 < nullPageSize) addAccessFinding("null-dereference", "through a null pointer");
      else addAccessFinding("out-of-bounds", `at address 0x${(offset >>> 0).toString(16)}, which is in no object`);
    } else if (offset < 0 || offset + size > extent.size) {
      addAccessFinding("out-of-bounds", `${position}, which has ${extent.size} bytes`);
    } else if ((address + offset) & (align - 1)) {
      addAccessFinding("misaligned", `${position}, which is not aligned to ${align} bytes`);
    } else {
      addAccessFinding("access-violation", `${position}, which is ${extent.canRead ? "read-only" : "write-only"}`);
    }
  }

  reportTrap(item: WorkItemState, site: number): void {
    this.#addFinding("trap", site, "", () => ({
      message: `${this.#formatWorkItem(item.id)} calls __builtin_trap`,
      workItems: [this.#decodeWorkItem(item.id)],
    }));
  }

  reportRace(
    item: WorkItemState,
    action: number,
    extent: Extent,
    offset: number,
    conflictingAccess: ConflictingAccess,
  ): void {
    const [site, otherSite] = [action >> siteShift, conflictingAccess.action >> siteShift];
    const otherLocation = this.#getLocation(otherSite);
    const lines = [formatLine(this.#getLocation(site)), formatLine(otherLocation)].sort();
    this.#mergeFinding("data-race", `${extent.name} ${lines}`, site, () => ({
      ...getSubject(extent),
      message:
        `${this.#describeAccess(item.id, action)} ${extent.space} '${extent.name}' at offset ${offset}, ` +
        `which ${this.#describeAccess(conflictingAccess.id, conflictingAccess.action)} ` +
        `at ${formatLocation(otherLocation)}, ` +
        `and ${describeMissingOrder(action, conflictingAccess.action)}`,
      otherLocation,
      workItems: [this.#decodeWorkItem(item.id), this.#decodeWorkItem(conflictingAccess.id)],
    }));
  }

  /** `use` names what the value determines, or is the global object that it is stored to. */
  reportUninitialized(item: WorkItemState, site: number, taint: number, use: string | Extent): void {
    const origin = at(this.#program.origins, getTaintOrigin(taint));
    this.#addFinding("uninitialised", site, `${origin.name} ${origin.location?.line}`, () => {
      const declared = origin.location ? `, declared at ${formatLocation(origin.location)}` : "";
      const description = typeof use === "string" ? `decides ${use} by` : `stores to ${use.space} '${use.name}'`;
      return {
        message:
          `${this.#formatWorkItem(item.id)} ${description} ` +
          `an uninitialised value from '${origin.name}'${declared}`,
        variable: origin.name,
        origin,
        workItems: [this.#decodeWorkItem(item.id)],
      };
    });
  }

  /** `item` waits at a barrier, while `other` waits at a different one or has ended. */
  reportDivergentBarrier(item: WorkItemState, other: WorkItemState): void {
    const otherLocation = other.steps && this.#getLocation(other.barrierSite);
    const callPathNote = other.barrierSite === item.barrierSite ? "reached it through other calls" : undefined;
    const otherState = otherLocation ? (callPathNote ?? `waits at ${formatLocation(otherLocation)}`) : "has ended";
    this.#addFinding("divergent-barrier", item.barrierSite, "", () => ({
      message:
        `${this.#formatWorkItem(item.id)} waits at this barrier, ` +
        `but ${this.#formatWorkItem(other.id)} of its group ${otherState}`,
      otherLocation,
      workItems: [this.#decodeWorkItem(item.id), this.#decodeWorkItem(other.id)],
    }));
  }

  /** `difference` is a verb phrase for what `other` does, where `item` calls the built-in `name`. */
  reportDivergentSubGroup(
    item: WorkItemState,
    site: number,
    name: string,
    other: WorkItemState,
    difference: string,
  ): void {
    this.#addFinding("divergent-sub-group", site, "", () => ({
      message:
        `${this.#formatWorkItem(item.id)} calls ${name}, ` +
        `but ${this.#formatWorkItem(other.id)} of its sub-group ${difference}`,
      workItems: [this.#decodeWorkItem(item.id), this.#decodeWorkItem(other.id)],
    }));
  }

  reportMissingWait(item: WorkItemState, site: number): void {
    this.#addFinding("async-copy", site, "wait", () => ({
      message:
        `the group of ${this.#formatWorkItem(item.id)} ends ` +
        `without passing this asynchronous copy's event to wait_group_events`,
      workItems: [this.#decodeWorkItem(item.id)],
    }));
  }

  /** `action` and `otherAction` are verb phrases for what the two work-items do differently. */
  reportDivergentCopy(
    item: WorkItemState,
    site: number,
    action: string,
    other: WorkItemState,
    otherSite: number | undefined,
    otherAction: string,
  ): void {
    const otherLocation = otherSite === undefined || otherSite === site ? undefined : this.#getLocation(otherSite);
    const suffix = otherLocation ? ` at ${formatLocation(otherLocation)}` : "";
    this.#addFinding("async-copy", site, "divergence", () => ({
      message:
        `${this.#formatWorkItem(item.id)} ${action}, ` +
        `but ${this.#formatWorkItem(other.id)} of its group ${otherAction}${suffix}`,
      otherLocation,
      workItems: [this.#decodeWorkItem(item.id), this.#decodeWorkItem(other.id)],
    }));
  }

  /** `description` is a verb phrase for the access by the warp of work-item `id`. */
  reportSlowAccess(
    kind: "bank-conflict" | "uncoalesced",
    site: number,
    extent: Extent,
    id: number,
    description: string,
  ): void {
    this.#addFinding(kind, site, extent.name, () => ({
      ...getSubject(extent),
      message: `the warp of ${this.#formatWorkItem(id)} ${description}`,
      workItems: [this.#decodeWorkItem(id)],
    }));
  }

  #addFinding(kind: FindingKind, site: number, subject: string, describe: () => Details): void {
    this.#mergeFinding(kind, `${subject} ${formatLine(this.#getLocation(site))}`, site, describe);
  }

  #mergeFinding(kind: FindingKind, identity: string, site: number, describe: () => Details): void {
    const isBug = kind !== "bank-conflict" && kind !== "uncoalesced";
    if (isBug) this.#faultCount++;
    const key = `${kind} ${identity}`;
    const existing = this.#findings.get(key);
    if (existing) existing.count++;
    else if (this.#findingCounts[isBug ? "bugs" : "others"]++ < maximumFindingCount) {
      const finding = { kind, isBug, location: this.#getLocation(site), ...describe(), count: 1 };
      this.#findings.set(key, finding);
      if (isBug) this.onBug?.(finding);
    }
  }

  #getLocation(site: number): Location {
    return at(this.#program.sites, site).location;
  }

  #describeAccess(id: number, action: number): string {
    const prefix = action & actions.copy ? "an asynchronous copy in the group of " : "";
    return `${prefix}${this.#formatWorkItem(id)} ${formatVerb(action)}`;
  }

  #decodeWorkItem(id: number): WorkItem {
    return decodeWorkItem(this.#geometry, id);
  }

  #formatWorkItem(id: number): string {
    return formatWorkItem(this.#geometry, id);
  }
}

/** No object has an address below this. */
const nullPageSize = 4096;

const formatLine = ({ file, line }: Location): string => `${file}:${line}`;
const formatLocation = (location: Location): string => `${formatLine(location)}:${location.column}`;
const getSubject = ({ name, space }: Extent): Partial<Finding> => ({ variable: name, space });

function formatVerb(action: number): string {
  const isAtomic = (action & (actions.atomic | actions.speculative)) === actions.atomic;
  return `${isAtomic ? "atomically " : ""}${action & actions.write ? "writes" : "reads"}`;
}

function describeMissingOrder(action: number, otherAction: number): string {
  if (!((action | otherAction) & actions.copy)) return "nothing orders the two";
  return "neither a barrier before the copy nor a wait for its event orders the two";
}
