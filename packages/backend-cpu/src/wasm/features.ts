import { encodeFloat32, encodeInt32, encodeMemoryOp, op } from "./code.ts";
import { encodeFunction, encodeModule, maximumPages } from "./module.ts";

export interface EngineFeatures {
  readonly sharedMemory: boolean;
  /** Kernels run on the calling thread, and the engine can suspend one while the event loop turns. */
  readonly canSuspend: boolean;
  readonly relaxedSimd: boolean;
  /** The engine's relaxed multiply-add rounds once on this processor. */
  readonly fusedMultiplyAdd: boolean;
}

/** False under a content security policy that forbids it. */
export function mayCompile(): boolean {
  try {
    new WebAssembly.Module(encodeModule({ parameterCount: 0, functions: [encodeFunction([], [])] }));
    return true;
  } catch {
    return false;
  }
}

let detected: EngineFeatures | undefined;

export function getEngineFeatures(): EngineFeatures {
  detected ??= detect();
  return detected;
}

function detect(): EngineFeatures {
  const sharedMemory = typeof SharedArrayBuffer === "function" && "waitAsync" in Atomics;
  const threading = { sharedMemory, canSuspend: !sharedMemory && "Suspending" in WebAssembly };
  // (1 + e)(1 - e) - 1 is -e * e with one rounding, and 0 with two.
  const operands = [1 + 2 ** -20, 1 - 2 ** -20, -1].map((value) => op("f32x4.splat", encodeFloat32(value)));
  const body = encodeMemoryOp("v128.store", 0, [encodeInt32(0), op("f32x4.relaxed_madd", ...operands)]);
  const probe = encodeModule({ parameterCount: 0, functions: [encodeFunction([], body)] });
  if (!WebAssembly.validate(probe)) return { ...threading, relaxedSimd: false, fusedMultiplyAdd: false };

  const memory = new WebAssembly.Memory({ initial: 1, maximum: maximumPages });
  (new WebAssembly.Instance(new WebAssembly.Module(probe), { env: { memory } }).exports.run as () => void)();
  return { ...threading, relaxedSimd: true, fusedMultiplyAdd: new Float32Array(memory.buffer)[0] !== 0 };
}
