import type * as nodeFfi from "node:ffi";

/**
 * The type of every pointer in a signature. It is passed like "pointer", but keeps the function off V8's Fast API. Node
 * frees a Fast API signature when its thread ends, while the optimizing compiler may still read it, which is fatal.
 */
export const pointerType = "function";

/**
 * Returns `node:ffi`, or undefined if this runtime lacks it. Loading it emits an `ExperimentalWarning` synchronously,
 * and Node has no API to suppress one warning.
 */
export function loadFfi(): typeof nodeFfi | undefined {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule("node:ffi");
  } finally {
    process.emitWarning = emitWarning;
  }
}
