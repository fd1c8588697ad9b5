import type { Command } from "../adapter.ts";
import type { RectOptions } from "../api/rect.ts";
import { getByteView } from "../bytes.ts";
import type { Calls } from "../layer.ts";
import { getRegionVolume, type Rect } from "../rect.ts";
import type { Submit } from "./calls.ts";
import { type ResolvedRectLayout, resolveRectLayout, resolveRegion } from "./resolve-rect.ts";

export type RectCalls = Pick<Calls, "readRect" | "writeRect" | "copyRect" | "fillRect">;

export function createRectCalls(submit: Submit): RectCalls {
  return {
    async readRect(queue, { allocation, offset }, target, options) {
      const rect = resolveRect(options);
      const into = getByteView(target, rect.destination.start, rect.destination.end);
      const { memory } = allocation;
      const command: Command = { kind: "read", memory, offset: offset + rect.source.start, into, rect };
      await submit(queue, command, [allocation], options).wait();
      return target;
    },

    writeRect(queue, { allocation, offset }, source, options) {
      const rect = resolveRect(options);
      const data = getByteView(source, rect.source.start, rect.source.end);
      const { memory } = allocation;
      const command: Command = { kind: "write", memory, offset: offset + rect.destination.start, data, rect };
      return submit(queue, command, [allocation], options);
    },

    copyRect(queue, source, destination, options) {
      const rect = resolveRect(options);
      const command: Command = {
        kind: "copy",
        source: source.allocation.memory,
        sourceOffset: source.offset + rect.source.start,
        destination: destination.allocation.memory,
        destinationOffset: destination.offset + rect.destination.start,
        size: getRegionVolume(rect.region),
        rect,
      };
      return submit(queue, command, [source.allocation, destination.allocation], options);
    },

    fillRect(queue, { allocation, offset }, pattern, options) {
      const rect = resolveRect(options);
      const command: Command = {
        kind: "fill",
        memory: allocation.memory,
        offset: offset + rect.destination.start,
        size: getRegionVolume(rect.region),
        pattern: getByteView(pattern).slice(),
        rect,
      };
      return submit(queue, command, [allocation], options);
    },
  };
}

function resolveRect(options: RectOptions): Rect & Record<"source" | "destination", ResolvedRectLayout> {
  const region = resolveRegion(options.region);
  return {
    region,
    source: resolveRectLayout(region, options.source),
    destination: resolveRectLayout(region, options.destination),
  };
}
