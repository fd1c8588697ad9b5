/** Estimates the problem size from the specified arguments. */
import type { PointerParameter } from "@ndrange/compiler";
import { flattenElement } from "../data/element.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";
import type { WorkHints } from "./geometry.ts";
import type { MemoryDescriptor } from "./memory.ts";
import { getAxisFromName, isDimensionName } from "./scalars.ts";

/** A larger stride probably comes from a guessed size, not from the elements of one work-item. */
const maxElementsPerItem = 16;
/** A count that would yield more work-items than this is probably a total length, not a per-axis size. */
const maxWorkItemCount = 2 ** 26;

export interface WorkEstimate extends WorkHints {
  /** The shape of the specified data that determines the launch size, if it has several axes. */
  readonly logicalShape?: readonly number[];
}

export function estimateWork(
  specified: readonly SpecifiedArgument[],
  memories: readonly MemoryDescriptor[],
  getStride: (parameter: PointerParameter) => number,
): WorkEstimate {
  const sized = memories.filter(({ length }) => length !== undefined);
  // A buffer with a uniform address, such as a lookup table, does not indicate the work-item count.
  const varying = sized.filter(({ parameter }) => parameter.image || getStride(parameter) > 0);
  const shaped = varying.filter(
    ({ shape = [], parameter }) => shape.length > 1 || (parameter.image && shape.length > 0),
  );
  const logicalShape = (shaped.find(({ isWritten }) => isWritten) ?? shaped[0])?.shape;
  const findSizeArguments = (axis: number, dimensions: number): SpecifiedArgument[] =>
    specified.filter(({ kind, parameter }) => {
      // In a 1D launch, an image's width or height is not the work-item count.
      const isSide = dimensions === 1 && logicalShape?.[1] !== undefined && isDimensionName(parameter.name);
      return kind === "value" && !isSide && getAxisFromName(parameter.name, dimensions) === axis;
    });

  /** A single count, such as `n`, also sizes the axes that have no size parameter. */
  function getCommonAxisSize(axis: number, dimensions: number): number | undefined {
    if (findSizeArguments(axis, dimensions).length > 0) return undefined;
    const counts = findSizeArguments(0, dimensions).filter(({ parameter }) => !isDimensionName(parameter.name));
    const [side, ...others] = new Set(getSpecifiedSizes(counts));
    return side !== undefined && others.length === 0 && side ** dimensions <= maxWorkItemCount ? side : undefined;
  }

  function estimateItemCount({ parameter, element, length = 0, shape }: MemoryDescriptor): number {
    const { size } = flattenElement(element.layout);
    const stride = parameter.image ? size : getStride(parameter);
    const isPerItem = stride >= parameter.pointee.size && stride <= maxElementsPerItem * size;
    if (isPerItem) return Math.max(1, Math.floor((length * size) / stride));
    return stride > size && shape?.length === 2 ? length / (shape[0] ?? 1) : length;
  }

  function estimateLinearSize(): number | undefined {
    const buffers = (varying.length > 0 ? varying : sized).filter(({ parameter }) => parameter.space === "global");
    const inputs = buffers.filter(({ isSizedByExpectation }) => !isSizedByExpectation);
    const counts = (inputs.length > 0 ? inputs : buffers).map(estimateItemCount);
    return counts.length > 0 ? Math.min(...counts) : undefined;
  }

  return {
    logicalShape: logicalShape && logicalShape.length > 1 ? logicalShape : undefined,
    getSize(axis, dimensions): number | undefined {
      const isLinear = dimensions === 1 && !shaped.some(({ parameter }) => parameter.image);
      const [named] = getSpecifiedSizes(findSizeArguments(axis, dimensions));
      return named ?? (isLinear ? estimateLinearSize() : (logicalShape?.[axis] ?? getCommonAxisSize(axis, dimensions)));
    },
    allowsPadding: (axis, dimensions) =>
      dimensions > 1 && logicalShape !== undefined && findSizeArguments(axis, dimensions).length > 0,
  };
}

function getSpecifiedSizes(specified: readonly SpecifiedArgument[]): number[] {
  const values = specified.map((each) => (each.kind === "value" ? each.argument : undefined));
  return values.filter((value): value is number => Number.isInteger(value) && Number(value) > 0);
}
