/**
 * Models how a GPU would serve the accesses. The work-items of a warp are assumed to execute their nth visit to a site
 * together. Each site is sampled in the first few warps that reach it, and a barrier starts new warps.
 */
import { at } from "@ndrange/compiler";
import type { Extent } from "../machine/objects.ts";
import type { WorkItemState } from "../machine/work-item.ts";
import type { Site } from "../translate/program.ts";
import type { Report } from "./report.ts";

export const warpSize = 32;
const bankCount = 32;
const wordSize = 4;
const sectorSize = 32;
const sampledWarpCount = 8;
const sampledVisitCount = 8;
/** A request that touches fewer sectors is not reported. */
const minimumSectorCount = 8;

/**
 * The simultaneous accesses of one warp. The lanes of a vector are separate sites at one source location, and share a
 * request.
 */
interface Request {
  readonly site: number;
  readonly extent: Extent;
  readonly firstItem: number;
  readonly size: number;
  readonly offsets: number[];
}

interface WarpSample {
  readonly visits: Uint8Array;
  readonly requests: Request[];
}

export class WarpProfile {
  /** For each site, the last warp to sample. */
  readonly lastWarps: Float64Array;
  readonly #sites: readonly Site[];
  /** By site, then by warp. */
  readonly #samples: Map<number, WarpSample>[] = [];
  readonly #requests = new Map<string, Request[]>();

  constructor(sites: readonly Site[]) {
    this.#sites = sites;
    this.lastWarps = new Float64Array(sites.length);
    for (const [site, { access }] of sites.entries()) this.lastWarps[site] = access ? Infinity : -1;
  }

  recordAccess(
    item: WorkItemState,
    site: number,
    extent: Extent,
    offset: number,
    size: number,
    isWrite: boolean,
  ): void {
    const { visits, requests } = this.#samples[site]?.get(item.warp) ?? this.#createSample(site, item.warp, isWrite);
    const lane = item.index % warpSize;
    const visit = visits[lane] as number;
    if (visit === sampledVisitCount) return;
    visits[lane] = visit + 1;
    requests[visit] ??= { site, extent, firstItem: item.id, size, offsets: [] };
    const request = at(requests, visit);
    if (request.extent === extent) request.offsets.push(offset);
  }

  #createSample(site: number, warp: number, isWrite: boolean): WarpSample {
    const { file, line, column } = at(this.#sites, site).location;
    const key = `${warp} ${isWrite} ${line} ${column} ${file}`;
    const sample = { visits: new Uint8Array(warpSize), requests: this.#requests.getOrInsertComputed(key, () => []) };
    const samples = (this.#samples[site] ?? new Map<number, WarpSample>()).set(warp, sample);
    this.#samples[site] = samples;
    if (samples.size === sampledWarpCount) this.lastWarps[site] = warp;
    return sample;
  }

  reportSlowAccesses(report: Report): void {
    for (const requests of this.#requests.values()) {
      for (const request of requests)
        (request.extent.space === "local" ? checkBankConflicts : checkCoalescing)(request, report);
    }
  }
}

function checkBankConflicts({ site, extent, firstItem, size, offsets }: Request, report: Report): void {
  const words = findTouchedUnits(offsets, size, wordSize);
  const wordsPerBank = new Array<number>(bankCount).fill(0);
  for (const word of words) wordsPerBank[word % bankCount] = at(wordsPerBank, word % bankCount) + 1;
  const [passes, minimum] = [Math.max(...wordsPerBank), Math.ceil(words.size / bankCount)];
  if (passes < 2 * minimum) return;
  const cost = `it takes ${passes} passes where ${minimum} could do`;
  const description = `needs ${passes} words of local '${extent.name}' from one bank, so ${cost}`;
  report.reportSlowAccess("bank-conflict", site, extent, firstItem, description);
}

function checkCoalescing({ site, extent, firstItem, size, offsets }: Request, report: Report): void {
  const sectors = findTouchedUnits(offsets, size, sectorSize).size;
  if (sectors < minimumSectorCount) return;
  const minimum = Math.ceil((new Set(offsets).size * size) / sectorSize);
  // A contiguous access that starts in the middle of a sector can cost twice the minimum.
  if (sectors <= 2 * minimum) return;
  const sectorText = `${sectors} sectors of ${sectorSize} bytes`;
  const description = `touches ${sectorText} in global '${extent.name}' where ${minimum} could do`;
  report.reportSlowAccess("uncoalesced", site, extent, firstItem, description);
}

function findTouchedUnits(offsets: readonly number[], size: number, unit: number): Set<number> {
  const units = new Set<number>();
  for (const offset of offsets) units.add(Math.floor(offset / unit)).add(Math.floor((offset + size - 1) / unit));
  return units;
}
