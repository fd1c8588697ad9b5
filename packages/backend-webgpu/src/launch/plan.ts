import { at, type PointerParameter } from "@ndrange/compiler";
import type { PointerBinding } from "@ndrange/core";
import { Use } from "@ndrange/gpu-common";
import type { GpuMemory } from "../memory/gpu-memory.ts";
import type { ShaderIr } from "../pipeline/shader-ir.ts";
import type { ArgumentBinding } from "../wgsl/storage.ts";
import { assignBindings, type Binding, type BufferArgument } from "./bindings.ts";
import type { Executable, Variant } from "./variant.ts";

/** Where a launch's pointer arguments are bound. */
export interface BindingAssignment {
  readonly bindingLayout: ReadonlyMap<number, ArgumentBinding>;
  readonly bindings: readonly Binding[];
  /** The byte offset of each buffer argument in its binding. */
  readonly starts: readonly { readonly slot: number; readonly start: number }[];
}

/** The pipeline and bindings of a variant for one set of pointer arguments. */
export interface Plan extends Executable, Omit<BindingAssignment, "bindingLayout"> {
  readonly shaderIr: ShaderIr;
  /** The last bind group, and the memory behind each of its bindings. */
  bound?: { readonly group: GPUBindGroup; readonly memories: readonly GpuMemory[] };
}

export function getPlanKey(variant: Variant, pointers: readonly PointerBinding[]): string {
  let key = String(variant.id);
  for (const pointer of pointers) {
    if (pointer.kind === "buffer") key += ` ${(pointer.memory as GpuMemory).id}+${pointer.offset}`;
    else key += pointer.kind === "local" ? ` ${pointer.size}` : " null";
  }
  return key;
}

export function assignArguments(
  variant: Variant,
  parameters: readonly PointerParameter[],
  pointers: readonly PointerBinding[],
  maxBindingSize: number,
): BindingAssignment {
  const bindingLayout = new Map<number, ArgumentBinding>();
  const buffers: BufferArgument[] = [];
  for (const [index, pointer] of pointers.entries()) {
    const { offset: slot, space } = at(parameters, index);
    const uses = variant.shaderIr.slotUsage.get(slot);
    if (uses === undefined || pointer.kind === "null") continue;
    if (pointer.kind === "local") {
      bindingLayout.set(slot, pointer);
    } else {
      const memory = pointer.memory as GpuMemory;
      const written = (uses & Use.write) !== 0;
      buffers.push({ slot, memory, offset: pointer.offset, written, constant: space === "constant" });
    }
  }

  const bindings = assignBindings(buffers, { ...variant.bindingCounts, size: maxBindingSize });
  const starts: { slot: number; start: number }[] = [];
  for (const [binding, { parts, size, uniform }] of bindings.entries()) {
    const uniformSize = uniform ? size : undefined;
    for (const part of parts) {
      for (const { slot, offset } of part.arguments) {
        const start = part.start + offset;
        starts.push({ slot, start });
        bindingLayout.set(slot, {
          kind: "buffer",
          binding,
          start: start === 0 ? "zero" : start % 16 === 0 ? "vec4" : "word",
          uniformSize,
        });
      }
    }
  }
  return { bindingLayout, bindings, starts };
}
