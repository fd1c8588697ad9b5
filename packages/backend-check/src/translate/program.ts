/**
 * Translates a kernel's unoptimized IR to JavaScript. The generated code refers to sites, origins and objects only by
 * table index.
 */

import { type CompiledKernel, getSubGroupSize, StaticAddresses } from "@ndrange/compiler";
import type { DebugFunction, DebugInfo, DebugStatement } from "@ndrange/compiler/debug";
import type { Access, Location, MemoryObject, Procedure } from "@ndrange/compiler/ir";
import { addControlDependency, combineDependencies, compareDependencies, markStale } from "../checks/dependencies.ts";
import { type Origin, propagateTaint } from "../checks/taint.ts";
import type { Machine } from "../machine/machine.ts";
import { nullExtent } from "../machine/objects.ts";
import type { WorkItemState } from "../machine/work-item.ts";
import * as arithmetic from "./arithmetic.ts";
import { effects, getEffects } from "./effects.ts";
import { type Callee, translateProcedure } from "./procedure.ts";
import { analyzeSynchronization, type Synchronization } from "./synchronization.ts";

/** A source location that a finding may refer to. */
export interface Site {
  readonly location: Location;
  /** Set where the user's own code loads or stores. */
  readonly access?: Access;
  /** True for a load that may supply the expected value of a compare-and-swap. */
  readonly isSpeculative?: boolean;
  /** True for a call of a read-modify-write with a memory order stronger than relaxed. */
  readonly isOrdered?: boolean;
}

export interface StaticObject {
  readonly object: MemoryObject;
  /** The taint origin of the object's bytes until they are written. */
  readonly origin: number;
  /** The object's address as an integer. For an argument, the launch overrides it. */
  readonly address: number;
}

/** Returns undefined if the procedure cannot yield. Otherwise each step yields `yieldReasons` flags. */
type Entry = (machine: Machine, item: WorkItemState, path: number, ...parts: unknown[]) => Iterator<number> | undefined;

export interface TranslationOptions {
  /** The build's debug information. The code then runs only on a `DebugMachine`. */
  readonly debugInfo?: DebugInfo;
  /** For a debugger's expression: the program whose pointers and taints it receives. */
  readonly parent?: Program;
}

export class ProgramTables {
  /** Site 0 is the kernel. */
  readonly sites: Site[];
  /** Origin 0 means initialized. */
  readonly origins: Origin[];
  readonly sharedObjects: StaticObject[] = [];
  readonly privateObjects: StaticObject[] = [];
  readonly functions: string[] = [];
  readonly synchronization: Synchronization;
  readonly subGroupSize: number;
  readonly addresses: StaticAddresses;
  readonly debugInfo: DebugInfo | undefined;
  readonly debugFunctions: DebugFunction[] = [];
  readonly debugStatements: { readonly statement: DebugStatement; readonly debugFunction: DebugFunction }[] = [];
  #positionCount = 0;
  readonly #objects = new Map<MemoryObject, string>();
  readonly #callees = new Map<Procedure, Callee>();

  constructor(
    location: Location,
    synchronization: Synchronization,
    subGroupSize: number,
    { debugInfo, parent }: TranslationOptions,
  ) {
    this.debugInfo = debugInfo;
    this.origins = parent ? [...parent.origins] : [{ name: "" }];
    this.addresses = parent?.addresses ?? new StaticAddresses();
    this.subGroupSize = subGroupSize;
    this.synchronization = synchronization;
    this.sites = [{ location }];
  }

  addSite(site: Site): number {
    return this.sites.push(site) - 1;
  }

  /** The next number in program order, for `WorkItemState.position`. */
  addPosition(): number {
    return this.#positionCount++;
  }

  addOrigin({ name, location }: Origin): number {
    return this.origins.push({ name, location }) - 1;
  }

  /** Returns the JavaScript expression for the `Extent` of `object`. */
  getExtentExpression(object: MemoryObject): string {
    const existing = this.#objects.get(object);
    if (existing) return existing;
    const staticObject = { object, origin: this.addOrigin(object), address: this.addresses.getAddress(object) };
    const code =
      object.space === "private"
        ? `item.extents[${this.privateObjects.push(staticObject) - 1}]`
        : `machine.extents[${this.sharedObjects.push(staticObject) - 1}]`;
    this.#objects.set(object, code);
    return code;
  }

  getCallee(procedure: Procedure): Callee {
    const callee = this.#callees.get(procedure) ?? translateProcedure(this, procedure);
    this.#callees.set(procedure, callee);
    return callee;
  }
}

export interface Program
  extends Pick<
    ProgramTables,
    | "sites"
    | "origins"
    | "sharedObjects"
    | "privateObjects"
    | "synchronization"
    | "addresses"
    | "debugFunctions"
    | "debugStatements"
  > {
  readonly entry: Entry;
  /** The parts of the results of the procedure that returned last. */
  readonly results: readonly unknown[];
  readonly hasSubGroups: boolean;
  readonly subGroupSize: number;
}

export function translateProgram(
  procedure: Procedure,
  kernel: CompiledKernel,
  options: TranslationOptions = {},
): Program {
  const subGroupSize = getSubGroupSize(kernel);
  const tables = new ProgramTables(kernel.location, analyzeSynchronization(procedure), subGroupSize, options);
  // A stored pointer may point into a program-scope variable that `procedure` does not name.
  for (const parameter of kernel.parameters)
    if (parameter.kind === "pointer") tables.getExtentExpression(parameter.object);
  const { name } = tables.getCallee(procedure);
  const results: unknown[] = [];
  const helpers = {
    results,
    ...arithmetic,
    propagateTaint,
    nullExtent,
    addControlDependency,
    combineDependencies,
    compareDependencies,
    markStale,
  };
  const source = `"use strict";
const { ${Object.keys(helpers).join(", ")} } = helpers;
${tables.functions.join("\n")}
return ${name};`;
  const { sites, origins, sharedObjects, privateObjects, synchronization, addresses, debugFunctions, debugStatements } =
    tables;
  return {
    sites,
    origins,
    sharedObjects,
    privateObjects,
    synchronization,
    addresses,
    debugFunctions,
    debugStatements,
    results,
    hasSubGroups: (getEffects(procedure) & effects.subGroup) !== 0,
    subGroupSize,
    entry: new Function("helpers", source)(helpers),
  };
}
