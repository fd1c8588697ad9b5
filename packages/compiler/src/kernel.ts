import type { FloatSemantics } from "./float-semantics.ts";
import type { ImageAccess, ImageType } from "./images.ts";
import type { Location, MemoryObject, Procedure, Triple } from "./ir/nodes.ts";
import type { PrintSite } from "./printf/buffer.ts";

export type ScalarName =
  "bool" | "char" | "uchar" | "short" | "ushort" | "int" | "uint" | "long" | "ulong" | "half" | "float" | "double";

export interface FieldLayout {
  readonly name: string;
  readonly offset: number;
  readonly layout: Layout;
}

/** How the bytes of a C type are arranged, the same on every device. `name` is the type as C spells it. */
export type Layout = { readonly name: string; readonly size: number; readonly align: number } & (
  | { readonly kind: "scalar"; readonly scalar: ScalarName }
  | { readonly kind: "vector"; readonly scalar: ScalarName; readonly width: number }
  | { readonly kind: "array"; readonly element: Layout; readonly length: number }
  | { readonly kind: "struct" | "union"; readonly fields: readonly FieldLayout[] }
  | { readonly kind: "opaque" }
);

interface ParameterBase {
  readonly name: string;
  /** The declared type as C spells it, such as `global const float *`. */
  readonly typeName: string;
  /** The offset of its bytes, or of its pointer slot, in the argument buffer. */
  readonly offset: number;
  readonly location: Location;
}

export interface ValueParameter extends ParameterBase {
  readonly kind: "value";
  readonly space: "private";
  readonly layout: Layout;
  /** Set for a `sampler_t`, whose value is a `encodeSampler`. */
  readonly isSampler?: true;
}

export interface PointerParameter extends ParameterBase {
  readonly kind: "pointer";
  readonly space: "global" | "constant" | "local";
  readonly pointee: Layout;
  readonly isConst: boolean;
  readonly isVolatile: boolean;
  readonly isRestrict: boolean;
  /** What it points to in the IR; `object.slot` equals `offset`. */
  readonly object: MemoryObject;
  /** Set for an image: a global pointer whose slot is followed by the words of `imageOffsets`. */
  readonly image?: { readonly type: ImageType; readonly access: ImageAccess };
}

export type KernelParameter = ValueParameter | PointerParameter;

/** The memory that holds a program's writable variables. They keep their values between launches. */
export interface ProgramStorage {
  readonly size: number;
  /** The initial values. All other bytes are zero. */
  readonly initializers: readonly { readonly offset: number; readonly bytes: Uint8Array }[];
  /** The 4 bytes at each `offset` initially hold the storage's own address plus `addend`. */
  readonly relocations: readonly { readonly offset: number; readonly addend: number }[];
}

/** A variable in the `ProgramStorage`. A kernel receives it as an implicit pointer argument. */
export interface ProgramVariable extends PointerParameter {
  readonly storageOffset: number;
  readonly size: number;
}

/** A kernel of a program that built. */
export interface CompiledKernel {
  readonly name: string;
  readonly location: Location;
  readonly parameters: readonly KernelParameter[];
  /** Those that it may access. Their slots precede the arguments. */
  readonly programVariables: readonly ProgramVariable[];
  /** The same for all kernels of a program. Its size is 0 if the program has no writable variable. */
  readonly programStorage: ProgramStorage;
  /** The size of its argument buffer, a multiple of 16. */
  readonly argumentBufferSize: number;
  readonly requiredGroupSize?: Triple;
  /** Its `intel_reqd_sub_group_size`. */
  readonly requiredSubGroupSize?: number;
  /** True if it calls a sub-group function that may need local memory. */
  readonly usesSubGroups?: boolean;
  readonly groupSizeHint?: Triple;
  /** The type of its `vec_type_hint`, as C spells it. */
  readonly vectorTypeHint?: string;
  readonly floatSemantics: FloatSemantics;
  /** The built-in functions that it and its callees call. */
  readonly builtinNames: ReadonlySet<string>;
  /** Its own `local` variables and those of the kernels that it calls. One without a location is the library's. */
  readonly localVariables: readonly MemoryObject[];
  /** Present when it calls `printf`. The kernels of a program share the list. */
  readonly printSites?: readonly PrintSite[];
  /** The unoptimized IR, for `modes` from `getImageModes`. It reads its arguments from `argumentBufferObject`. */
  getEntry(modes?: ReadonlyMap<number, number>): Procedure;
  /** A function of the built-in library, lowered for this kernel's target. Passes call these. */
  getLibraryProcedure(name: string): Procedure;
}
