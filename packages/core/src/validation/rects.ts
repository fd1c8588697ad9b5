import type { Triple } from "@ndrange/compiler/ir";
import type { DeviceBuffer } from "../api/buffer.ts";
import type { Context } from "../api/context.ts";
import type { Queue } from "../api/queue.ts";
import type { RectLayout, RectOptions } from "../api/rect.ts";
import type { HostData } from "../bytes.ts";
import { describeValue } from "../describe.ts";
import type { Calls } from "../layer.ts";
import { getPitchedOffset } from "../rect.ts";
import type { RectCalls } from "../runtime/rect-calls.ts";
import { type ResolvedRectLayout, resolveRectLayout, resolveRegion } from "../runtime/resolve-rect.ts";
import { checkHostAccess, checkUnmapped } from "./access.ts";
import {
  checkHostData,
  checkIsObject,
  checkObject,
  checkOptions,
  checkWaitList,
  isCount,
  throwCallError,
  throwInvalidValue,
} from "./checks.ts";
import { checkMultiple, checkPattern } from "./memory.ts";

type Side = "source" | "destination";

const fillOptions = ["region", "destination", "waitFor"];
const rectOptions = [...fillOptions, "source"];

export function validateRects(next: Calls, context: Context): RectCalls {
  function checkCommand(call: string, queue: Queue, options: RectOptions, known = rectOptions): void {
    checkObject(call, "the queue", queue, "queue", context);
    checkOptions(call, options, known);
    checkWaitList(call, options.waitFor, context);
    checkAxes(call, "region", options.region, 1);
  }

  function checkBufferSide(call: string, side: Side, buffer: DeviceBuffer, options: RectOptions): ResolvedRectLayout {
    checkObject(call, `the ${side}`, buffer, "buffer", context);
    const resolved = checkLayout(call, side, buffer.size, options);
    checkUnmapped(call, buffer, resolved.start, resolved.end - resolved.start, side === "source" ? "read" : "write");
    return resolved;
  }

  return {
    readRect(queue, buffer, into, options) {
      const call = "readRect";
      checkCommand(call, queue, options);
      checkBufferSide(call, "source", buffer, options);
      checkHostSide(call, "destination", into, options);
      checkHostAccess(call, buffer, "read");
      return next.readRect(queue, buffer, into, options);
    },
    writeRect(queue, buffer, data, options) {
      const call = "writeRect";
      checkCommand(call, queue, options);
      checkBufferSide(call, "destination", buffer, options);
      checkHostSide(call, "source", data, options);
      checkHostAccess(call, buffer, "write");
      return next.writeRect(queue, buffer, data, options);
    },
    copyRect(queue, source, destination, options) {
      const call = "copyRect";
      checkCommand(call, queue, options);
      const from = checkBufferSide(call, "source", source, options);
      const to = checkBufferSide(call, "destination", destination, options);
      if (source.allocation === destination.allocation) {
        checkDisjoint(
          call,
          resolveRegion(options.region),
          addBufferOffset(source, from),
          addBufferOffset(destination, to),
        );
      }
      return next.copyRect(queue, source, destination, options);
    },
    fillRect(queue, buffer, pattern, options) {
      const call = "fillRect";
      checkCommand(call, queue, options, fillOptions);
      const { start, row } = checkBufferSide(call, "destination", buffer, options);
      checkPattern(call, pattern, "region[0]", resolveRegion(options.region)[0]);
      checkMultiple(call, "destination.rowPitch", row, pattern.byteLength, "the pattern");
      checkMultiple(call, "the origin's offset", start, pattern.byteLength, "the pattern");
      return next.fillRect(queue, buffer, pattern, options);
    },
  };
}

function checkAxes(call: string, name: string, axes: unknown, minimum: number): void {
  if (!Array.isArray(axes) || axes.length < 1 || axes.length > 3) {
    throwInvalidValue("INVALID_VALUE", call, name, axes, "an array of one to three numbers: bytes, rows and slices");
  }
  for (let axis = 0; axis < axes.length; axis++) {
    const value: unknown = axes[axis];
    if (isCount(value) && value >= minimum) continue;
    throwInvalidValue("INVALID_SIZE", call, `${name}[${axis}]`, value, `a whole number, at least ${minimum}`);
  }
}

function checkHostSide(call: string, side: Side, data: HostData, options: RectOptions): void {
  checkHostData(call, `the ${side}`, data);
  checkLayout(call, side, data.byteLength, options);
}

function checkLayoutFields(call: string, side: Side, layout: RectLayout): void {
  checkIsObject(call, side, layout);
  checkOptions(call, layout, ["origin", "rowPitch", "slicePitch"]);
  if (layout.origin !== undefined) checkAxes(call, `${side}.origin`, layout.origin, 0);
  for (const name of ["rowPitch", "slicePitch"] as const) {
    const { [name]: pitch = 0 } = layout;
    if (!isCount(pitch)) throwInvalidValue("INVALID_SIZE", call, `${side}.${name}`, pitch, "a whole number of bytes");
  }
}

function checkLayout(call: string, side: Side, size: number, options: RectOptions): ResolvedRectLayout {
  const layout = side === "source" ? options.source : options.destination;
  if (layout !== undefined) checkLayoutFields(call, side, layout);
  const region = resolveRegion(options.region);
  const [width, height] = region;
  const resolved = resolveRectLayout(region, layout);
  const { row, slice, end } = resolved;
  if (row < width)
    throwInvalidValue("INVALID_SIZE", call, `${side}.rowPitch`, row, `at least the region's width, ${width}`);
  if (slice < row * height) {
    throwInvalidValue(
      "INVALID_SIZE",
      call,
      `${side}.slicePitch`,
      slice,
      `at least the ${row * height} bytes of the region's rows`,
    );
  }
  if (layout?.slicePitch) checkMultiple(call, `${side}.slicePitch`, slice, row, "a row");
  if (end > size) {
    const shape = `region ${describeValue(options.region)} with pitches ${row} and ${slice}`;
    throwCallError("INVALID_SIZE", call, `${shape} ends at byte ${end}, past the ${side}'s ${size}`);
  }
  return resolved;
}

function addBufferOffset({ offset }: DeviceBuffer, resolved: ResolvedRectLayout): ResolvedRectLayout {
  return { ...resolved, start: offset + resolved.start, end: offset + resolved.end };
}

/** Regions may interleave. The rows of each are in ascending order, so one merge pass finds any overlap. */
function checkDisjoint(
  call: string,
  [width, height, depth]: Triple,
  from: ResolvedRectLayout,
  to: ResolvedRectLayout,
): void {
  if (from.end <= to.start || to.end <= from.start) return;
  const getRowStart = (resolved: ResolvedRectLayout, index: number): number =>
    resolved.start + getPitchedOffset([0, index % height, Math.floor(index / height)], resolved);
  for (let i = 0, j = 0; Math.max(i, j) < height * depth;) {
    const read = getRowStart(from, i);
    const written = getRowStart(to, j);
    if (Math.abs(read - written) < width) {
      const byte = Math.max(read, written);
      throwCallError(
        "MEM_COPY_OVERLAP",
        call,
        `the source and the destination overlap at byte ${byte} of the same storage`,
      );
    }
    if (read < written) i++;
    else j++;
  }
}
