/** The messages between a worker thread and the process that runs Dawn for it. They are structured clones. */

/** Refers to a WebGPU object in the arguments of a call. The `GPU` itself has id 0. */
export interface ObjectReference {
  readonly remoteId: number;
}

export type Request =
  | {
      /** Calls a method, or gets an attribute. The result gets `resultId`, and an "await" replies when it settles. */
      readonly kind: "call" | "await";
      readonly id: number;
      readonly member: string;
      readonly args: readonly unknown[];
      readonly resultId?: number;
    }
  | { readonly kind: "writeMapped"; readonly id: number; readonly offset: number; readonly bytes: Uint8Array }
  | { readonly kind: "release"; readonly id: number };

export type Reply =
  /** `json` holds the result's attributes. The reply to a `mapAsync` has the mapped `bytes`. */
  | { readonly kind: "resolved"; readonly id: number; readonly json?: string; readonly bytes?: Uint8Array }
  | { readonly kind: "rejected"; readonly id: number; readonly name: string; readonly message: string }
  | { readonly kind: "uncapturedError"; readonly id: number; readonly message: string }
  /** Dawn did not load, or a call threw. No later request is executed. */
  | { readonly kind: "fatal"; readonly message: string };
