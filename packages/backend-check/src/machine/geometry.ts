/** Conversions between a work-item's ids and `WorkItemState.id`. */
import type { Triple } from "@ndrange/compiler/ir";
import type { Geometry, WorkItem } from "@ndrange/core";

const mapAxes = (getComponent: (axis: 0 | 1 | 2) => number): Triple => [
  getComponent(0),
  getComponent(1),
  getComponent(2),
];

export const getGroupCounts = ({ global, local }: Geometry): Triple =>
  mapAxes((axis) => Math.ceil(global[axis] / local[axis]));

export const getGroupSize = ({ local }: Geometry): number => local[0] * local[1] * local[2];

export function computeCoordinates(index: number, [width, height]: Triple): Triple {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
}

function computeLinearIndex([x, y, z]: Triple, [width, height]: Triple): number {
  return (z * height + y) * width + x;
}

export function decodeWorkItem(geometry: Geometry, id: number): WorkItem {
  const { local: size, offset } = geometry;
  const groupSize = getGroupSize(geometry);
  const local = computeCoordinates((id >>> 0) % groupSize, size);
  const group = computeCoordinates(Math.floor((id >>> 0) / groupSize), getGroupCounts(geometry));
  return { global: mapAxes((axis) => offset[axis] + group[axis] * size[axis] + local[axis]), local, group };
}

/** `globalId` includes the launch's offset, and may omit axes. Returns undefined if it is outside the launch. */
export function findWorkItem(geometry: Geometry, globalId: readonly (number | undefined)[]): number | undefined {
  const { global, local, offset } = geometry;
  const ids = mapAxes((axis) => (globalId[axis] ?? offset[axis]) - offset[axis]);
  if (globalId.length > 3 || ids.some((id, axis) => id < 0 || id >= (global[axis] ?? 0))) return undefined;
  const groupIds = mapAxes((axis) => Math.floor(ids[axis] / local[axis]));
  const localIds = mapAxes((axis) => ids[axis] % local[axis]);
  const group = computeLinearIndex(groupIds, getGroupCounts(geometry));
  return group * getGroupSize(geometry) + computeLinearIndex(localIds, local);
}

/** As `findWorkItem`, but throws if the work-item is outside the launch. */
export function encodeWorkItem(geometry: Geometry, globalId: readonly number[]): number {
  const id = findWorkItem(geometry, globalId);
  if (id !== undefined) return id;
  const { global, offset, dimensions } = geometry;
  const ranges = mapAxes((axis) => offset[axis] + global[axis] - 1).map((last, axis) => `${offset[axis]} to ${last}`);
  const bounds = ranges.slice(0, dimensions).join(", ");
  throw new RangeError(`the launch has no work-item ${formatIds(globalId)}: its global ids are ${bounds}`);
}

export const formatIds = (ids: readonly number[]): string => (ids.length === 1 ? `${ids}` : `(${ids.join(", ")})`);

export function formatWorkItem(geometry: Geometry, id: number): string {
  return `work-item ${formatIds(decodeWorkItem(geometry, id).global.slice(0, geometry.dimensions))}`;
}
