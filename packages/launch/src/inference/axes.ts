/** Corrects the name-based problem size, by analyzing the writes of larger probe launches. */
import { at, type CompiledKernel } from "@ndrange/compiler";
import type { Launch } from "../launch.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";
import { getCandidateSizes } from "./geometry.ts";
import { getAxisFromName, isDimensionName, isSize } from "./scalars.ts";
import { createTrial } from "./trial.ts";
import { getKernelUsage } from "./usage.ts";
import type { WorkEstimate } from "./work.ts";

export interface Probe {
  readonly kernel: CompiledKernel;
  readonly launch: Launch;
  readonly specified: readonly SpecifiedArgument[];
}

/** Distinct values, since the real sizes may be equal, and multiples of every common group size. */
const matrixSizes = [256, 512] as const;
/** A 1D launch that only guards can bound, and the value of each size that is not specified. */
const linearSizes = { global: 2 ** 26, guess: 4099 };
/** With two other counts, this names the inner dimension of a matrix product. */
const innerDimensionName = /^n?k$/i;

/**
 * Among several sizes, such as `k` and `n`, finds the one whose guard bounds the work-items of a 1D launch. Returns
 * undefined if that is a size that is not specified.
 */
export function inferSizeFromGuard(work: WorkEstimate, { kernel, launch, specified }: Probe): WorkEstimate | undefined {
  const values = specified.filter(isSize).flatMap(({ argument }) => (argument === undefined ? [] : Number(argument)));
  if (values.length === 0) return work;
  const { global, guess } = linearSizes;
  const sizes = { ...at(getCandidateSizes(kernel, { ...launch, global: [global] }), 0), work: [guess] };
  const writerCount = createTrial({ kernel, specified, sizes }).extents.countWriters(0);
  // A kernel may skip a border, so `writerCount` may be less than the size.
  const isNear = (size: number): boolean => writerCount <= size && size < 2 * writerCount;
  const products = values.flatMap((size, index) => values.slice(0, index).map((other) => size * other));
  const needed = Math.min(...[...values, ...products].filter(isNear));
  if (writerCount === guess && needed !== writerCount) return undefined;
  const isShort = writerCount < global && Number.isFinite(needed) && (work.getSize(0, 1) ?? 0) < writerCount;
  return isShort ? { ...work, getSize: () => needed } : work;
}

/** Assigns two sizes to the axes of a 2D launch, since `rows` or `M` may size either. */
export function inferAxisOrder(work: WorkEstimate, probe: Probe): WorkEstimate {
  const { global } = probe.launch;
  const sizes = probe.specified.filter(isSize);
  const sides = sizes.filter(({ parameter }) => isDimensionName(parameter.name));
  const named = [0, 1].flatMap((axis) => sides.find((each) => getAxisFromName(each.parameter.name, 2) === axis) ?? []);
  const shape = global?.toReversed() ?? [0, 1].flatMap((axis) => work.getSize(axis, 2) ?? []);
  if (named.length === 2 && new Set(shape).size === 2 && findAxisOrder(named, probe)?.isSwapped) {
    return {
      logicalShape: work.logicalShape ?? shape,
      getSize: (axis) => shape[1 - axis],
      allowsPadding: (axis, dimensions) => work.allowsPadding(1 - axis, dimensions),
    };
  }

  const counts = sizes.filter((each) => !sides.includes(each) && each.argument !== undefined);
  const outer = counts.filter(({ parameter }) => counts.length <= 2 || !innerDimensionName.test(parameter.name));
  const order = outer.length === 2 && !global && findAxisOrder(outer, probe);
  if (!order) return work;
  const values = (order.isSwapped ? outer.toReversed() : outer).map(({ argument }) => Number(argument));
  const logicalShape = order.hasRowsOnFirstAxis ? values.toReversed() : values;
  return { logicalShape, getSize: (axis) => values[axis], allowsPadding: () => false };
}

/** Finds the order of `pair` on axes 0 and 1 with which the kernel writes exactly a whole matrix. */
function findAxisOrder(
  pair: readonly SpecifiedArgument[],
  { kernel, launch, specified: original }: Probe,
): { readonly isSwapped: boolean; readonly hasRowsOnFirstAxis: boolean } | undefined {
  const written = original
    .flatMap((each) => (each.kind === "memory" && !each.parameter.image ? each.parameter : []))
    .filter(({ object }) => getKernelUsage(kernel).objects.get(object)?.isWritten);
  for (const order of [pair, pair.toReversed()]) {
    const specified = original.map((each) => {
      const argument = matrixSizes[order.indexOf(each)];
      return each.kind === "value" && argument ? { ...each, argument } : each;
    });
    for (const sizes of getCandidateSizes(kernel, { ...launch, global: matrixSizes })) {
      const { extents } = createTrial({ kernel, specified, sizes });
      const length = matrixSizes[0] * matrixSizes[1];
      const matrix = written.find(({ object, pointee }) => extents.getExtent(object).size === length * pointee.size);
      if (!matrix) continue;
      return { isSwapped: order !== pair, hasRowsOnFirstAxis: extents.getStride(matrix.object) > matrix.pointee.size };
    }
  }
  return undefined;
}
