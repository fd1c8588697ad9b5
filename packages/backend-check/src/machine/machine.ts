/** The state of one launch, and the checked accesses that translated code makes to it. */

import type { CompiledKernel } from "@ndrange/compiler";
import type { AtomicOpcode } from "@ndrange/compiler/ir";
import type { Finding, Geometry, LaunchCommand } from "@ndrange/core";
import { AsyncCopyChecker } from "../checks/async-copies.ts";
import { type Dependency, DependencyTracker } from "../checks/dependencies.ts";
import { actions, RaceDetector, siteShift } from "../checks/races.ts";
import { Report } from "../checks/report.ts";
import { createTaint, getTaintOrigin, loadTaint, storeTaint } from "../checks/taint.ts";
import { WarpProfile } from "../checks/warps.ts";
import type { Program } from "../translate/program.ts";
import { computeAtomicResult, readsFlag } from "./atomics.ts";
import { getGroupSize } from "./geometry.ts";
import { createSharedExtents, type Extent, nullExtent } from "./objects.ts";
import type { WorkItemState } from "./work-item.ts";

type Bits = number | bigint;

const eventSize = 4;

/** Undefined if the address is uninitialized, which has already been reported. */
type AccessTarget = Extent | undefined;

export interface MachineOptions {
  /** Replaces the extents of `program.sharedObjects`. */
  readonly extents?: readonly Extent[];
  /** For a debugger's replays and expressions: their accesses are neither checked for races nor profiled. */
  readonly isUnrecorded?: boolean;
}

export class Machine {
  readonly program: Program;
  readonly geometry: Geometry;
  readonly argumentBuffer: Int32Array;
  /** The objects that are not private. */
  readonly extents: readonly Extent[];
  readonly report: Report;
  readonly races: RaceDetector;
  readonly copies: AsyncCopyChecker;
  readonly dependencies: DependencyTracker;
  /** The additional results of the latest load or atomic. */
  loadedTaint = 0;
  loadedDependency: Dependency | undefined = undefined;
  readonly #tracksDependencies: boolean;
  readonly #profile: WarpProfile;

  constructor(
    program: Program,
    kernel: CompiledKernel,
    command: LaunchCommand,
    { extents, isUnrecorded = false }: MachineOptions = {},
  ) {
    const { geometry, argumentBuffer } = command;
    this.program = program;
    this.geometry = geometry;
    this.argumentBuffer = argumentBuffer;
    this.extents = extents ?? createSharedExtents(program.sharedObjects, kernel, command);
    this.report = new Report(program, geometry);
    this.races = new RaceDetector(this.report, getGroupSize(geometry), isUnrecorded);
    this.copies = new AsyncCopyChecker(this.report, this.races);
    this.dependencies = new DependencyTracker(this.races);
    this.#tracksDependencies = program.synchronization.tracksDependencies;
    this.#profile = new WarpProfile(program.sites);
    if (isUnrecorded) this.#profile.lastWarps.fill(-1);
  }

  collectFindings(): Finding[] {
    this.#profile.reportSlowAccesses(this.report);
    return this.report.findings;
  }

  /** Among the objects that contain `address` or end at it, returns the one with the most bytes remaining. */
  findExtent(item: WorkItemState, address: number): Extent {
    let best = nullExtent;
    let maximumRemainingBytes = -1;
    if (address === 0) return best;
    for (const extents of [this.extents, item.extents]) {
      for (const extent of extents) {
        const remainingBytes = extent.size - ((address - extent.address) >>> 0);
        if (remainingBytes > maximumRemainingBytes) [best, maximumRemainingBytes] = [extent, remainingBytes];
      }
    }
    return best;
  }

  load(item: WorkItemState, site: number, extent: AccessTarget, offset: number, size: number, align: number): number {
    if (!this.#checkRead(item, site, extent, offset, size, align)) return 0;
    return readNarrow(extent.view, extent.start + offset, size);
  }

  loadWide(
    item: WorkItemState,
    site: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
  ): bigint {
    if (!this.#checkRead(item, site, extent, offset, size, align)) return 0n;
    return extent.view.getBigInt64(extent.start + offset, true);
  }

  store(
    item: WorkItemState,
    site: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
    bits: Bits,
    taint: number,
    mayBePadding: boolean,
    dependency: Dependency | undefined,
  ): void {
    const action = (site << siteShift) | actions.write;
    if (!this.#validateAccess(item, action, extent, offset, size, align)) return;
    this.#profileAccess(item, site, extent, offset, size, true);
    const unchangedMask = writeBits(extent.view, extent.start + offset, size, bits);
    if (extent.origins || !mayBePadding) this.#storeOrReportTaint(item, site, extent, offset, size, taint);
    if (this.#tracksDependencies) this.dependencies.store(extent, offset, size, dependency);
    if (extent.history) this.races.checkAccess(item, action, extent, offset, size, unchangedMask);
  }

  executeAtomic(
    item: WorkItemState,
    site: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
    opcode: AtomicOpcode,
    a: Bits,
    b: Bits,
    taint: number,
    dependencyA: Dependency | undefined,
    dependencyB: Dependency | undefined,
  ): Bits {
    const isWrite = opcode !== "load";
    const action = (site << siteShift) | actions.atomic | (isWrite ? actions.write : 0);
    item.poll();
    this.loadedTaint = 0;
    this.loadedDependency = undefined;
    if (!this.#validateAccess(item, action, extent, offset, size, align)) return size === 8 ? 0n : 0;
    const { view, origins } = extent;
    const start = extent.start + offset;
    const old = size === 8 ? view.getBigInt64(start, true) : view.getInt32(start, true);
    const result = computeAtomicResult(opcode, BigInt(old), BigInt(a), BigInt(b));
    const unchangedMask = writeBits(view, start, size, size === 8 ? result : Number(BigInt.asIntN(32, result)));

    this.loadedTaint = origins ? loadTaint(origins, start, size) : 0;
    const storedTaint = opcode === "exchange" ? taint : taint || this.loadedTaint;
    this.#storeOrReportTaint(item, site, extent, offset, size, storedTaint && createTaint(getTaintOrigin(storedTaint)));
    if (extent.history) this.races.checkAccess(item, action, extent, offset, size, 0);
    if (!this.#tracksDependencies) return old;

    // No work-item can observe an atomic that leaves the word unchanged, such as a poll.
    if (unchangedMask !== (1 << size) - 1) this.races.recordRelease(item, extent, offset);
    const { dependencies, program } = this;
    if (opcode === "compareExchange") {
      this.loadedDependency = dependencies.observeSwap(extent, offset, size, dependencyA, dependencyB, old === a);
    } else {
      if (dependencyA) dependencies.escape(dependencyA);
      const mayAcquire = program.synchronization.hasFence || program.sites[site]?.isOrdered || readsFlag(opcode, a);
      if (mayAcquire) this.loadedDependency = dependencies.observeAtomic(extent, offset);
    }
    return old;
  }

  /** Reads the event list of `wait_group_events`, up to the first invalid address. */
  waitForEvents(item: WorkItemState, site: number, count: number, extent: Extent, offset: number): void {
    const events: number[] = [];
    for (let position = offset; events.length < count; position += eventSize) {
      if (!this.#checkRead(item, site, extent, position, eventSize, eventSize)) break;
      if (this.loadedTaint) this.report.reportUninitialized(item, site, this.loadedTaint, "a wait");
      events.push(this.loadedTaint ? 0 : readNarrow(extent.view, extent.start + position, eventSize));
    }
    this.copies.beginWait(item, site, events);
  }

  /**
   * For an access to a component of the vector at `offset`: returns `extent`, or reports the vector as misaligned and
   * returns undefined.
   */
  checkVectorAlignment(
    item: WorkItemState,
    site: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
    isWrite: boolean,
  ): AccessTarget {
    if (!extent || ((extent.address + offset) & (align - 1)) === 0) return extent;
    this.report.reportInvalidAccess(
      item,
      (site << siteShift) | (isWrite ? actions.write : 0),
      extent,
      offset,
      size,
      align,
    );
    return undefined;
  }

  /** Called before each valid access. */
  protected prepareAccess?(
    item: WorkItemState,
    site: number,
    extent: Extent,
    offset: number,
    size: number,
    isWrite: boolean,
  ): void;

  #checkRead(
    item: WorkItemState,
    site: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
  ): extent is Extent {
    const action = site << siteShift;
    this.loadedTaint = 0;
    this.loadedDependency = undefined;
    if (!this.#validateAccess(item, action, extent, offset, size, align)) return false;
    this.#profileAccess(item, site, extent, offset, size, false);
    if (extent.origins) this.loadedTaint = loadTaint(extent.origins, extent.start + offset, size);
    if (this.#tracksDependencies) this.#trackRead(item, site, extent, offset, size);
    else if (extent.history) this.races.checkAccess(item, action, extent, offset, size, 0);
    return true;
  }

  #trackRead(item: WorkItemState, site: number, extent: Extent, offset: number, size: number): void {
    const { sites, synchronization } = this.program;
    if (extent.history && sites[site]?.isSpeculative) {
      const load = this.races.loadSpeculatively(item, site, extent, offset, size);
      this.loadedDependency = this.dependencies.observeLoad(load, synchronization.hasFence);
      return;
    }
    this.loadedDependency = this.dependencies.load(extent, offset, size);
    if (extent.history) this.races.checkAccess(item, site << siteShift, extent, offset, size, 0);
  }

  #validateAccess(
    item: WorkItemState,
    action: number,
    extent: AccessTarget,
    offset: number,
    size: number,
    align: number,
  ): extent is Extent {
    if (!extent) return false;
    const isAllowed = action & actions.write ? extent.canWrite : extent.canRead;
    const isAligned = ((extent.address + offset) & (align - 1)) === 0;
    if (isAllowed && isAligned && offset >= 0 && offset + size <= extent.size) {
      this.prepareAccess?.(item, action >> siteShift, extent, offset, size, (action & actions.write) !== 0);
      return true;
    }
    this.report.reportInvalidAccess(item, action, extent, offset, size, align);
    return false;
  }

  #profileAccess(
    item: WorkItemState,
    site: number,
    extent: Extent,
    offset: number,
    size: number,
    isWrite: boolean,
  ): void {
    if (item.warp > (this.#profile.lastWarps[site] as number)) return;
    const { space } = extent;
    if (space === "global" || space === "local") this.#profile.recordAccess(item, site, extent, offset, size, isWrite);
  }

  #storeOrReportTaint(
    item: WorkItemState,
    site: number,
    extent: Extent,
    offset: number,
    size: number,
    taint: number,
  ): void {
    if (extent.origins) storeTaint(extent.origins, extent.start + offset, size, taint);
    else if (taint & ((1 << size) - 1)) this.report.reportUninitialized(item, site, taint, extent);
  }
}

function readNarrow(view: DataView, start: number, size: number): number {
  return size === 4 ? view.getInt32(start, true) : size === 2 ? view.getUint16(start, true) : view.getUint8(start);
}

/** Returns a mask of the bytes whose value did not change. */
export function writeBits(view: DataView, start: number, size: number, bits: Bits): number {
  if (typeof bits === "bigint") {
    const low = writeBits(view, start, 4, Number(BigInt.asIntN(32, bits)));
    return low | (writeBits(view, start + 4, 4, Number(BigInt.asIntN(32, bits >> 32n))) << 4);
  }
  const change = readNarrow(view, start, size) ^ bits;
  if (size === 4) view.setInt32(start, bits, true);
  else if (size === 2) view.setInt16(start, bits, true);
  else view.setInt8(start, bits);
  return (change & 0xff ? 0 : 1) | (change & 0xff00 ? 0 : 2) | (change & 0xff_0000 ? 0 : 4) | (change >>> 24 ? 0 : 8);
}
