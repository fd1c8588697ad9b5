/**
 * Every call goes through one trampoline, which takes the entry point as a seventh argument. Node frees a foreign
 * function only when its thread's event loop turns, so a worker that made one for each variant would leak them.
 */
import { ForeignFunctions } from "./ffi.ts";
import { signatures } from "./signatures.ts";

export type Trampoline = (
  memory: bigint,
  argumentBuffer: number,
  constants: number,
  scratch: number,
  firstTile: number,
  endTile: number,
  entry: bigint,
) => number;

/** `jmp [rsp + 8]` */
const x64Code = [0xff, 0x64, 0x24, 0x08];
/** `isb; br x6`. The barrier discards instructions that this core prefetched before another one wrote the code. */
const arm64Code = [0xdf, 0x3f, 0x03, 0xd5, 0xc0, 0x00, 0x1f, 0xd6];

export interface Linker {
  readonly functions: ForeignFunctions;
  readonly trampolineAddress: bigint;
  readonly callTrampoline: Trampoline;
}

let linker: Linker | undefined;

/** Throws if the FFI or executable memory is unavailable. */
export function getLinker(): Linker {
  if (linker) return linker;
  const functions = new ForeignFunctions();
  const trampolineAddress = functions.mapCode(Uint8Array.from(process.arch === "arm64" ? arm64Code : x64Code));
  const callTrampoline = functions.library.toFunction<Trampoline>(trampolineAddress, signatures.trampoline);
  linker = { functions, trampolineAddress, callTrampoline };
  return linker;
}
