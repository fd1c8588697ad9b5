/** The bytes that a command reads and writes. They are computed only once a command has failed. */
import { at } from "@ndrange/compiler";
import type { Command, LaunchCommand, Memory } from "../adapter.ts";
import { forEachRun, type Pitches, type Rect } from "../rect.ts";
import type { Replay } from "../runtime/replay.ts";
import { getParameterUses } from "./parameter-uses.ts";
import type { ByteRange } from "./range-map.ts";
import { findStoreCoverage } from "./store-coverage.ts";

export interface MemoryAccess {
  readonly memory: Memory;
  readonly kind: "read" | "write";
  /** Sorted and disjoint. */
  readonly ranges: readonly ByteRange[];
  /** Present if the write may leave bytes of `ranges` unchanged. It finds those that are certain to be overwritten. */
  readonly findCoverage?: () => readonly ByteRange[];
}

/** In program order. Each command's reads precede its writes. */
export function getAccesses(command: Command | Replay): MemoryAccess[] {
  switch (command.kind) {
    case "replay":
      return command.commands.flatMap(getAccesses);
    case "launch":
      return getLaunchAccesses(command);
    case "read": {
      const { memory, offset, into, rect } = command;
      return [{ kind: "read", memory, ranges: getRanges(offset, into.length, rect?.region, rect?.source) }];
    }
    case "write":
    case "fill": {
      const { memory, offset, rect } = command;
      const size = command.kind === "write" ? command.data.length : command.size;
      return [{ kind: "write", memory, ranges: getRanges(offset, size, rect?.region, rect?.destination) }];
    }
    case "copy": {
      const { source, sourceOffset, destination, destinationOffset, size, rect } = command;
      const written = getRanges(destinationOffset, size, rect?.region, rect?.destination);
      return [
        { kind: "read", memory: source, ranges: getRanges(sourceOffset, size, rect?.region, rect?.source) },
        { kind: "write", memory: destination, ranges: written },
      ];
    }
  }
}

function getLaunchAccesses(command: LaunchCommand): MemoryAccess[] {
  const { compiled, bindings } = command;
  const reads: MemoryAccess[] = [];
  const writes: MemoryAccess[] = [];
  for (const [index, { parameter, isRead, isWritten }] of getParameterUses(compiled).entries()) {
    const binding = at(bindings, index);
    if (binding.kind !== "buffer") continue;
    const { memory, offset, size } = binding;
    if (isRead) reads.push({ kind: "read", memory, ranges: getRanges(offset, size) });
    if (!isWritten) continue;
    let coverage: ByteRange[] | undefined;
    const findCoverage = (): ByteRange[] => {
      coverage ??= findStoreCoverage(command, parameter.offset)
        .map(({ start, end }) => ({ start: offset + Math.max(start, 0), end: offset + Math.min(end, size) }))
        .filter(({ start, end }) => start < end);
      return coverage;
    };
    writes.push({ kind: "write", memory, ranges: getRanges(offset, size), findCoverage });
  }
  return [...reads, ...writes];
}

function getRanges(offset: number, size: number, region?: Rect["region"], pitches?: Pitches): ByteRange[] {
  if (!region || !pitches) return [{ start: offset, end: offset + size }];
  const ranges: ByteRange[] = [];
  forEachRun({ region, source: pitches, destination: pitches }, (start, _, length) => {
    ranges.push({ start: offset + start, end: offset + start + length });
  });
  return ranges;
}
