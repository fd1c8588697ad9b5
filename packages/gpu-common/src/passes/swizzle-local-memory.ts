/**
 * Permutes the words within each row of a local array, to spread a warp's accesses over the banks. A row has one word
 * in each bank, and a bank serves one word in a cycle, so a column of `float tile[32][32]` otherwise takes 32 cycles.
 */

import { at } from "@ndrange/compiler";
import { type Access, contains, i32, type MemoryObject, type Procedure, type Triple, walk } from "@ndrange/compiler/ir";
import { Rewriter, type Vec4Accesses } from "@ndrange/compiler/passes";
import { getAccessedObject } from "../analysis/usage.ts";
import { findAlignedVec4Accesses } from "../analysis/vec4-accesses.ts";
import { type AccessSample, isLocalAccess, sampleLocalAccesses } from "../analysis/warp-sampler.ts";
import { localBankCount } from "../hardware.ts";

/**
 * Maps `address` to `address ^ ((address >> shift) & mask)`. Each bit depends only on higher ones, so it is a
 * bijection. `mask` covers the bits of the bank's index, but not those within one access.
 */
interface Swizzle {
  readonly shift: number;
  readonly mask: number;
}

const rowSize = 4 * localBankCount;
const shifts = [1, 2, 3, 4, 5, 6, 7, 8];
/** The cost of computing one swizzled address, in cycles of the banks. */
const cyclesPerAddress = 1;
const maximumCostRatio = 0.75;

const addAll = (terms: readonly number[]): number => terms.reduce((sum, term) => sum + term, 0);

/** `localArguments` has the size of each `local` argument, by slot. */
export function swizzleLocalMemory(
  procedure: Procedure,
  groupSize: Triple,
  localArguments: ReadonlyMap<number, number>,
): Procedure {
  if (!contains(procedure.body.instructions, isLocalAccess)) return procedure;
  const vec4Accesses = findAlignedVec4Accesses(procedure);
  const samples = Map.groupBy(sampleLocalAccesses(procedure, groupSize), (each) => getAccessedObject(each.instruction));
  const swizzles = new Map<MemoryObject, Swizzle>();
  for (const [object, unitSize] of findUnitSizes(procedure)) {
    const size = object.size ?? localArguments.get(object.slot ?? -1);
    if (size === undefined || size % rowSize !== 0) continue;
    const swizzle = chooseSwizzle(samples.get(object) ?? [], (rowSize - 1) & -unitSize, vec4Accesses);
    if (swizzle) swizzles.set(object, swizzle);
  }
  return swizzles.size > 0 ? new SwizzleRewriter(swizzles).run(procedure) : procedure;
}

/** For each local array, the size of the aligned units that must stay whole. An unaligned access may span any two. */
function findUnitSizes({ body }: Procedure): Map<MemoryObject, number> {
  const unitSizes = new Map<MemoryObject, number>();
  walk(body.instructions, (instruction) => {
    if (!isLocalAccess(instruction)) return;
    const { bytes, align } = instruction.access;
    const object = getAccessedObject(instruction);
    unitSizes.set(object, Math.max(unitSizes.get(object) ?? 4, align < bytes ? rowSize : bytes));
  });
  return unitSizes;
}

function chooseSwizzle(
  samples: readonly AccessSample[],
  mask: number,
  vec4Accesses: Vec4Accesses,
): Swizzle | undefined {
  if (mask === 0 || samples.some(({ addresses }) => !addresses)) return undefined;
  const warpAddresses = samples.map(({ addresses = [] }) => addresses);
  // The words of a vector access are in adjacent banks, so each member counts for its part of the whole access.
  const plainCost = addAll(
    samples.map(({ instruction, addresses = [] }) => {
      const memberCount = (instruction.kind !== "atomic" && vec4Accesses.get(instruction)?.members.length) || 1;
      return countCycles(addresses) / memberCount;
    }),
  );
  const addressCost = cyclesPerAddress * new Set(warpAddresses.map(String)).size;
  let best: { readonly swizzle?: Swizzle; readonly cost: number } = { cost: maximumCostRatio * plainCost };
  if (samples.length + addressCost >= best.cost) return undefined;
  for (const shift of shifts) {
    const swizzleAddress = (address: number): number => address ^ ((address >>> shift) & mask);
    const cost = addressCost + addAll(warpAddresses.map((each) => countCycles(each.map(swizzleAddress))));
    if (cost < best.cost) best = { swizzle: { shift, mask }, cost };
  }
  return best.swizzle;
}

/** The largest number of distinct words in one bank. */
function countCycles(addresses: readonly number[]): number {
  const wordCounts = new Array<number>(localBankCount).fill(0);
  for (const word of new Set(addresses.map((address) => address >>> 2)))
    wordCounts[word % localBankCount] = at(wordCounts, word % localBankCount) + 1;
  return Math.max(...wordCounts);
}

class SwizzleRewriter extends Rewriter {
  private readonly swizzles: ReadonlyMap<MemoryObject | undefined, Swizzle>;

  constructor(swizzles: ReadonlyMap<MemoryObject, Swizzle>) {
    super();
    this.swizzles = swizzles;
  }

  protected override rewriteAccess(old: Access): Access {
    const { builder } = this;
    const access = super.rewriteAccess(old);
    const swizzle = this.swizzles.get(old.object);
    if (!swizzle) return access;
    const bankBits = builder.op("and", builder.op("ushr", access.address, i32(swizzle.shift)), i32(swizzle.mask));
    // Later analyses do not see the address's alignment through the `xor`.
    const address = builder.op("and", builder.op("xor", access.address, bankBits), i32(-access.bytes));
    return { ...access, address, vector: undefined };
  }
}
