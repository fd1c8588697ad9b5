import { argumentBufferObject } from "../argument-buffer.ts";
import type { MemoryObject } from "../ir/nodes.ts";
import type { CompiledKernel } from "../kernel.ts";

/** The memory objects that every thread has for `kernel` before any pass runs. See `packProcedure`. */
export function getSharedObjects({ parameters, localVariables }: CompiledKernel): MemoryObject[] {
  const pointees = parameters.flatMap((parameter) => (parameter.kind === "pointer" ? parameter.object : []));
  return [argumentBufferObject, ...pointees, ...localVariables];
}
