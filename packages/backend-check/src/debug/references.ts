/** Reads the variables and the memory of a paused launch, without affecting its checks. */
import { type CType, getCTypeSize } from "@ndrange/compiler";
import type { VariableLocation } from "@ndrange/compiler/debug";
import { storeTaint } from "../checks/taint.ts";
import { writeBits } from "../machine/machine.ts";
import { createUninitializedStorage, Extent, nullExtent } from "../machine/objects.ts";
import type { Frame, Lane } from "./machine.ts";

export interface Pointer {
  readonly extent: Extent;
  readonly offset: number;
}

/** A typed value in memory. A variable that has no address is copied to an extent of its own. */
export interface Reference extends Pointer {
  readonly type: CType;
  /** The value of a pointer variable. Its address alone may not identify the object. */
  readonly target?: Pointer;
}

export function readVariable(frame: Frame, type: CType, location: VariableLocation): Reference {
  const { firstLane, laneCount, isIndirect } = location;
  const first = frame.readLane(firstLane);
  if (isIndirect) return { ...getPointer(first), type };
  const size = getCTypeSize(type);
  const laneSize = type.kind === "vector" ? type.element.size : size;
  const storage = createUninitializedStorage(size);
  for (let lane = 0; lane < laneCount && lane * laneSize < size; lane++) {
    const { bits, taint, extent } = frame.readLane(firstLane + lane);
    writeBits(
      storage.view,
      lane * laneSize,
      laneSize,
      typeof bits === "bigint" ? bits : Number(bits) + (extent?.address ?? 0),
    );
    if (storage.origins) storeTaint(storage.origins, lane * laneSize, laneSize, taint);
  }
  const object = { name: "", space: "private", align: 1 } as const;
  const extent = new Extent({ object, origin: 0, address: 0 }, storage, 0, size);
  return { extent, offset: 0, type, target: first.extent && getPointer(first) };
}

export function getPointer({ bits, extent = nullExtent }: Pick<Lane, "bits" | "extent">): Pointer {
  return { extent, offset: Number(bits) };
}

/** The state of the `size` bytes at `pointer`. They are uninitialized if any one is. */
export function getMemoryState({ extent, offset }: Pointer, size: number): "valid" | "uninitialised" | "out of bounds" {
  if (offset < 0 || offset + size > extent.size) return "out of bounds";
  const start = extent.start + offset;
  return extent.origins?.subarray(start, start + size).some(Boolean) ? "uninitialised" : "valid";
}
