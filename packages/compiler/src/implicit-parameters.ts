/** The pointer parameters that core adds after those in the source. To a backend they are ordinary buffers. */
import { firstArgumentOffset } from "./argument-buffer.ts";
import type { CompiledKernel, KernelParameter, PointerParameter } from "./kernel.ts";
import { printBuffer } from "./printf/buffer.ts";

/** The parameters for which a launch command has arguments. The `printf` buffer is added only when it runs. */
export function getBoundParameters({ parameters, programVariables }: CompiledKernel): KernelParameter[] {
  return [...parameters, ...programVariables];
}

const backendViews = new WeakMap<CompiledKernel, CompiledKernel>();

/**
 * The backend's view of `kernel`: its parameters, then its program-scope variables, then the buffer of `printf`. It is
 * the same object for each call, since analyses are cached by kernel.
 */
export function addImplicitParameters(kernel: CompiledKernel): CompiledKernel {
  if (!kernel.printSites && kernel.programVariables.length === 0) return kernel;
  return backendViews.getOrInsertComputed(kernel, () => {
    const printParameters = kernel.printSites ? [createPrintParameter(kernel)] : [];
    return { ...kernel, parameters: [...getBoundParameters(kernel), ...printParameters], programVariables: [] };
  });
}

function createPrintParameter(kernel: CompiledKernel): PointerParameter {
  return {
    kind: "pointer",
    name: printBuffer.name,
    typeName: "global uint *",
    offset: firstArgumentOffset,
    location: kernel.location,
    space: "global",
    pointee: { kind: "scalar", scalar: "uint", name: "uint", size: 4, align: 4 },
    isConst: false,
    isVolatile: false,
    isRestrict: false,
    object: printBuffer,
  };
}
