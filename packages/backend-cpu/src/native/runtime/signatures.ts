/** The signature of every foreign function that the backend calls. */
import { pointerType } from "@ndrange/core/ffi";

export interface Signature {
  readonly arguments: readonly string[];
  readonly return: string;
}

export type ForeignFunctionName =
  | "trampoline"
  | "mmap"
  | "mprotect"
  | "madvise"
  | "munmap"
  | "__clear_cache"
  | "sched_getcpu"
  | "sched_getaffinity"
  | "sched_setaffinity";

export type Signatures = Readonly<Record<ForeignFunctionName, Signature>>;

export const signatures: Signatures = {
  trampoline: {
    arguments: [pointerType, "uint32", "uint32", "uint32", "uint32", "uint32", pointerType],
    return: "int32",
  },
  mmap: { arguments: [pointerType, "uint64", "int32", "int32", "int32", "int64"], return: pointerType },
  mprotect: { arguments: [pointerType, "uint64", "int32"], return: "int32" },
  madvise: { arguments: [pointerType, "uint64", "int32"], return: "int32" },
  munmap: { arguments: [pointerType, "uint64"], return: "int32" },
  __clear_cache: { arguments: [pointerType, pointerType], return: "void" },
  // It ignores the argument, which only keeps it off the Fast API.
  sched_getcpu: { arguments: [pointerType], return: "int32" },
  sched_getaffinity: { arguments: ["int32", "uint64", pointerType], return: "int32" },
  sched_setaffinity: { arguments: ["int32", "uint64", pointerType], return: "int32" },
};
