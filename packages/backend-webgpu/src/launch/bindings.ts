/** Assigns a launch's buffers to WebGPU's bindings, which are limited in number and may not alias. */
import { at } from "@ndrange/compiler";
import { NDRangeError } from "@ndrange/core";
import type { GpuMemory } from "../memory/gpu-memory.ts";

/** A pointer argument that the kernel uses. */
export interface BufferArgument {
  readonly slot: number;
  readonly memory: GpuMemory;
  readonly offset: number;
  readonly written: boolean;
  readonly constant: boolean;
}

/** An allocation, and the arguments that point into it. */
interface BindingPart {
  readonly memory: GpuMemory;
  /** Its byte offset in the binding. */
  readonly start: number;
  readonly arguments: readonly BufferArgument[];
}

export interface Binding {
  readonly parts: readonly BindingPart[];
  readonly size: number;
  readonly written: boolean;
  /**
   * The kernel accesses a staging copy of the parts, which is made before the launch, and copied back after it if
   * written.
   */
  readonly staged: boolean;
  /** It is bound as a uniform, and uses no storage binding. */
  readonly uniform?: boolean;
}

export interface BindingLimits {
  readonly count: number;
  readonly uniformCount?: number;
  readonly size: number;
}

export function assignBindings(buffers: readonly BufferArgument[], limits: BindingLimits): Binding[] {
  let bindings = [...new Set(buffers.map(({ memory }) => memory))].flatMap((memory) =>
    createBindings(
      memory,
      buffers.filter((argument) => argument.memory === memory),
    ),
  );
  const onChip = bindings
    .filter(({ parts, written, staged }) => at(parts, 0).memory.onChip && !written && !staged)
    .slice(0, limits.uniformCount ?? 0);
  bindings = bindings.filter((binding) => !onChip.includes(binding));
  while (bindings.length > limits.count) {
    const pair = findCheapestPair(bindings);
    const [first, second] = [at(pair, 0), at(pair, 1)];
    const size = first.size + second.size;
    if (size > limits.size) {
      const capacity = `${limits.count} bindings of ${limits.size} bytes`;
      const message = `its ${buffers.length} buffers don't fit in the GPU's ${capacity}`;
      throw new NDRangeError("OUT_OF_RESOURCES", message);
    }
    const moved = second.parts.map((part) => ({ ...part, start: first.size + part.start }));
    const merged = { parts: [...first.parts, ...moved], size, written: first.written, staged: true };
    bindings = [...bindings.filter((binding) => !pair.includes(binding)), merged];
  }
  return [...bindings, ...onChip.map((binding) => ({ ...binding, uniform: true }))];
}

function createBindings(memory: GpuMemory, users: readonly BufferArgument[]): Binding[] {
  const createBinding = (members: readonly BufferArgument[], staged: boolean): Binding => ({
    parts: [{ memory, start: 0, arguments: members }],
    size: memory.paddedSize,
    written: members.some(({ written }) => written),
    staged,
  });
  const whole = createBinding(users, false);
  const constants = users.filter(({ constant }) => constant);
  if (!whole.written || constants.length === 0) return [whole];
  // Barriers may depend on `constant` memory, and WGSL allows that only for a read-only binding.
  const others = users.filter(({ constant }) => !constant);
  return [createBinding(others, false), createBinding(constants, true)];
}

/** The two bindings with equal `written` that are cheapest to copy. */
function findCheapestPair(bindings: readonly Binding[]): readonly Binding[] {
  const bySize = bindings.toSorted((a, b) => a.size - b.size);
  const pairs = [false, true].map((written) => bySize.filter((binding) => binding.written === written).slice(0, 2));
  const getCopyCost = (pair: readonly Binding[]): number => pair.reduce((sum, { size }) => sum + size, 0);
  const candidates = pairs.filter((pair) => pair.length === 2).sort((a, b) => getCopyCost(a) - getCopyCost(b));
  return at(candidates, 0);
}
