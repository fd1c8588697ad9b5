/** WebGPU's on-chip memory is the constant cache, through which a GPU reads uniform bindings. */
import type { BufferAccess } from "@ndrange/core";
import { BufferUsage, generalUsage } from "../device/flags.ts";
import type { Recorder } from "../device/recorder.ts";
import { GpuMemory } from "./gpu-memory.ts";

/** A GPU that allows larger uniforms reads them like any other buffer. */
const constantBankSize = 65_536;

export function findOnChipObstacle({ limits }: GPUDevice, size: number, access: BufferAccess): string | undefined {
  const subject = "on webgpu, on-chip memory is the constant cache";
  if (access !== "read-only") return `${subject}, which takes only buffers whose access is "read-only"`;
  const limit = Math.min(limits.maxUniformBufferBindingSize, constantBankSize);
  return size > limit ? `${subject}, which takes buffers of up to ${limit} bytes, and this has ${size}` : undefined;
}

export function allocateOnChip(recorder: Recorder, size: number, data?: Uint8Array): GpuMemory {
  return new GpuMemory(recorder, size, { data, usage: generalUsage | BufferUsage.uniform, onChip: true });
}
