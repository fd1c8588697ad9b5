/** Assigns stack slots. Values whose lifetimes are disjoint share one, above all a block parameter and its arguments. */
import { at } from "@ndrange/compiler";
import { NativeLimitError } from "../errors.ts";
import type { Liveness, Segment } from "../liveness.ts";
import { getJumpArguments, type MachineFunction } from "../nodes.ts";
import type { StackLocation, VirtualRegister } from "../operands.ts";

/** Well below the stack size of any thread that runs kernels. */
export const maximumFrameSize: number = 128 * 1024;

/** Bounds the time of one interference test. */
const maximumGroupSegments = 256;

export class StackFrame {
  alignment = 16;
  private end = 0;

  get size(): number {
    return alignUp(this.end, this.alignment);
  }

  /** `size` is a power of two. */
  allocateSlot(size: number): StackLocation {
    const offset = alignUp(this.end, size);
    this.end = offset + size;
    this.alignment = Math.max(this.alignment, size);
    if (this.end > maximumFrameSize)
      throw new NativeLimitError(`The spill slots need more than the limit of ${maximumFrameSize} bytes of stack`);
    return { kind: "stack", offset };
  }
}

const alignUp = (value: number, alignment: number): number => Math.ceil(value / alignment) * alignment;

/** Values that share a slot. */
interface Group {
  readonly size: number;
  readonly members: VirtualRegister[];
  segments: Segment[];
}

export function assignSpillSlots(
  input: MachineFunction,
  liveness: Liveness,
  spilled: Iterable<VirtualRegister>,
  frame: StackFrame,
): Map<VirtualRegister, StackLocation> {
  const groups = new Map<VirtualRegister, Group>();
  for (const value of spilled)
    groups.set(value, { size: value.size, members: [value], segments: liveness.getSegments(value) });
  coalesceGroups(input, groups);

  const events = [...new Set(groups.values())].flatMap((group) => [
    { group, position: at(group.segments, 0).start, isStart: true },
    { group, position: at(group.segments, group.segments.length - 1).end, isStart: false },
  ]);
  events.sort((a, b) => a.position - b.position || Number(a.isStart) - Number(b.isStart));
  const slots = new Map<VirtualRegister, StackLocation>();
  // Classes share no slots, because each class's moves on an edge are ordered separately.
  const freeSlots = new Map<string, StackLocation[]>();
  for (const { group, isStart } of events) {
    const free = freeSlots.getOrInsert(`${at(group.members, 0).registerClass} ${group.size}`, []);
    if (isStart) {
      const slot = free.pop() ?? frame.allocateSlot(group.size);
      for (const member of group.members) slots.set(member, slot);
    } else {
      free.push(slots.get(at(group.members, 0)) as StackLocation);
    }
  }
  return slots;
}

function coalesceGroups({ blocks }: MachineFunction, groups: Map<VirtualRegister, Group>): void {
  for (const block of blocks.toSorted((a, b) => b.scope.frequency - a.scope.frequency)) {
    if (block.terminator.kind !== "jump") continue;
    for (const [index, value] of getJumpArguments(block).entries()) {
      const [kept, merged] = [groups.get(at(block.terminator.target.parameters, index)), groups.get(value)];
      if (!kept || !merged || kept === merged || kept.size !== merged.size) continue;
      if (kept.segments.length + merged.segments.length > maximumGroupSegments) continue;
      const segments = [...kept.segments, ...merged.segments].sort((a, b) => a.start - b.start);
      if (segments.some(({ start }, rank) => rank > 0 && start < at(segments, rank - 1).end)) continue;
      kept.segments = segments;
      kept.members.push(...merged.members);
      for (const member of merged.members) groups.set(member, kept);
    }
  }
}
