import {
  at,
  type CompiledKernel,
  geometryOffsets,
  getImageModes,
  type LaunchFacts,
  LruCache,
  slotOffsets,
} from "@ndrange/compiler";
import { axes, type Triple } from "@ndrange/compiler/ir";
import {
  findSpecializationCandidates,
  findWrittenObjects,
  generalKernel,
  getKernelTraits,
} from "@ndrange/compiler/passes";
import { ConstantArgumentProfile } from "./constant-argument-profile.ts";

/**
 * The facts that a variant is built for. Its specialization constants always include the image modes and zero offsets.
 * `groupSize` and `hasRemainder` apply only to a kernel that observes its groups.
 */
export type VariantFacts = Required<LaunchFacts> & { readonly hasRemainder: boolean };

export interface VariantRequest<T> {
  readonly argumentBuffer: Int32Array;
  /** Whether the launch is large enough to justify a specialized variant. */
  readonly specialize: boolean;
  /** Any other state that the backend's code depends on. */
  readonly key?: string;
  build(facts: VariantFacts): T;
}

/** A variant, with the inputs that selected it. */
interface CachedSelection<T> extends Pick<VariantRequest<T>, "key" | "specialize"> {
  readonly read: { readonly index: number; readonly value: number }[];
  readonly variant: T;
}

const capacity = 32;

/** Bounds on the ids prove that indices don't wrap. Few classes, so that launches of many sizes share their code. */
const sizeClasses = [2 ** 15, 2 ** 28];

const globalWords = axes.map((axis) => geometryOffsets.globalSize + 4 * axis);
const localWords = axes.map((axis) => geometryOffsets.localSize + 4 * axis);
const offsetWords = axes.map((axis) => geometryOffsets.globalOffset + 4 * axis);
const groupWords = [...localWords, geometryOffsets.hasRemainder];

/** An LRU cache of one kernel's variants. It chooses the specialization constants for each launch. */
export class VariantCache<T> {
  private readonly kernel: CompiledKernel;
  private readonly variants = new LruCache<string, T>(capacity);
  private cachedProfile: ConstantArgumentProfile | undefined;
  private last: CachedSelection<T> | undefined;
  private buffers: readonly { readonly slot: number; readonly written: boolean }[] | undefined;

  constructor(kernel: CompiledKernel) {
    this.kernel = kernel;
  }

  /** False if repeating the latest specialized request would turn more of its words into constants. */
  get isFullySpecialized(): boolean {
    return this.profile.areAllWordsFolded;
  }

  get(request: VariantRequest<T>): T {
    const { argumentBuffer, specialize, key } = request;
    const { last } = this;
    const changed = specialize && this.profile.observe(argumentBuffer);
    const repeats = !changed && last && last.key === key && last.specialize === specialize;
    if (repeats && last.read.every(({ index, value }) => argumentBuffer[index] === value)) return last.variant;

    const read: CachedSelection<T>["read"] = [];
    const variant = this.choose(request, (offset) => {
      const word = { index: offset / 4, value: at(argumentBuffer, offset / 4) };
      read.push(word);
      return word.value;
    });
    this.last = { key, specialize, read, variant };
    return variant;
  }

  private choose({ specialize, key = "", build }: VariantRequest<T>, readWord: (offset: number) => number): T {
    const modes = getImageModes(this.kernel.parameters, readWord);
    const getWord = (offset: number): number => modes.get(offset) ?? readWord(offset);
    const folded = [...this.fixedOffsets, ...modes.keys()];
    if (offsetWords.every((offset) => getWord(offset) === 0)) folded.push(...offsetWords);
    if (specialize) folded.push(...this.profile.current);

    const disjointBuffers = this.hasDisjointBuffers(getWord);
    const size = specialize ? Math.max(...globalWords.map((offset) => getWord(offset) >>> 0)) : Infinity;
    const largestSize = sizeClasses.find((limit) => size <= limit) ?? Infinity;
    let name = `${key} ${disjointBuffers} ${largestSize}`;
    for (const offset of folded) name += ` ${offset}=${getWord(offset)}`;
    return this.variants.getOrInsertComputed(name, () =>
      build({
        groupSize: localWords.map(readWord) as unknown as Triple,
        specializationConstants: new Map(folded.map((offset) => [offset, getWord(offset)])),
        hasRemainder: getWord(geometryOffsets.hasRemainder) !== 0,
        disjointBuffers,
        maximumGlobalSize: largestSize,
      }),
    );
  }

  private hasDisjointBuffers(getWord: (offset: number) => number): boolean {
    if (!this.buffers) {
      const written = findWrittenObjects(generalKernel(this.kernel));
      this.buffers = this.kernel.parameters.flatMap((each) =>
        each.kind !== "value" && each.object.space !== "local"
          ? [{ slot: each.offset, written: written.has(each.object) }]
          : [],
      );
    }
    const { buffers } = this;
    const startsInside = (a: number, b: number): boolean =>
      (getWord(a + slotOffsets.address) - getWord(b + slotOffsets.address)) >>> 0 < getWord(b + slotOffsets.size) >>> 0;
    return buffers.every(
      ({ slot, written }) =>
        !written ||
        buffers.every(
          (other) => other.slot === slot || !(startsInside(slot, other.slot) || startsInside(other.slot, slot)),
        ),
    );
  }

  private get profile(): ConstantArgumentProfile {
    const isFixed = (offset: number): boolean => this.fixedOffsets.includes(offset) || offsetWords.includes(offset);
    this.cachedProfile ??= new ConstantArgumentProfile(
      findSpecializationCandidates(generalKernel(this.kernel)).filter((each) => !isFixed(each)),
    );
    return this.cachedProfile;
  }

  /** A kernel that can't observe its groups runs the same code whatever their size. */
  private get fixedOffsets(): readonly number[] {
    return getKernelTraits(this.kernel).observesGroups ? groupWords : [];
  }
}
