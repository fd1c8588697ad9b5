/** A function exceeds a limit of native code, such as the size of the stack frame. It can still run as WebAssembly. */
export class NativeLimitError extends Error {
  override readonly name = "NativeLimitError";
}
