import { encodeConstant } from "../vector-ir/constants.ts";
import { type Constant, parameterIndices } from "../vector-ir/nodes.ts";
import { type Code, encodeInt32, encodeMemoryOp, encodeVectorConstant, getLocal, op } from "./code.ts";
import { vectorSize } from "./select/context.ts";

export interface VectorConstant {
  readonly code: Code;
  /** Whether `code` loads it from the pool. */
  readonly isPooled: boolean;
}

/**
 * V8 rebuilds a `v128.const` from two immediates at each use, so vector constants are kept in memory, one below another
 * from the address in the `constants` parameter. Only all zeros and all ones are cheap to build.
 */
export class ConstantPool {
  private readonly vectors: Uint8Array[] = [];
  private readonly entriesByBits = new Map<string, VectorConstant>();
  private readonly entries = new Map<Constant, VectorConstant>();

  /** Constants with the same bits share an entry. */
  getEntry(constant: Constant): VectorConstant {
    return this.entries.getOrInsertComputed(constant, () => {
      const bytes = new Uint8Array(vectorSize);
      bytes.set(encodeConstant(constant));
      const key = new Int32Array(bytes.buffer).join();
      return this.entriesByBits.getOrInsertComputed(key, () => {
        if (key === "0,0,0,0" || key === "-1,-1,-1,-1") return { code: encodeVectorConstant(bytes), isPooled: false };
        const distance = encodeInt32(vectorSize * this.vectors.push(bytes));
        const address = op("i32.sub", getLocal(parameterIndices.constants), distance);
        return { code: encodeMemoryOp("v128.load", 0, [address]), isPooled: true };
      });
    });
  }

  getBytes(): Uint8Array {
    const bytes = new Uint8Array(vectorSize * this.vectors.length);
    for (const [index, vector] of this.vectors.entries()) bytes.set(vector, bytes.length - vectorSize * (index + 1));
    return bytes;
  }
}
