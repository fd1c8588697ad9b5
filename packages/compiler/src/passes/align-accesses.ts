import type { Access, Instruction, Load, Procedure, Store, Type, Value } from "../ir/nodes.ts";
import { createConstant, i32 } from "../ir/values.ts";
import { Rewriter } from "./rewriter.ts";

/** Returns the alignment, in bytes, that an access is known to have. */
export type AlignmentQuery = (access: Access) => number;

/**
 * Splits underaligned loads and stores into pieces that are each naturally aligned. By default those are the accesses
 * to packed fields.
 */
export function alignAccesses(procedure: Procedure, getAlignment: AlignmentQuery = ({ align }) => align): Procedure {
  return new Aligner(getAlignment).run(procedure);
}

class Aligner extends Rewriter {
  private readonly getAlignment: AlignmentQuery;

  constructor(getAlignment: AlignmentQuery) {
    super();
    this.getAlignment = getAlignment;
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "load" && this.isUnderaligned(old.access)) this.values.set(old, this.load(old));
    else if (old.kind === "store" && this.isUnderaligned(old.access)) this.store(old);
    else super.instruction(old);
  }

  private isUnderaligned(access: Access): boolean {
    return this.getAlignment(access) < access.bytes;
  }

  private load({ type, access }: Load): Value {
    const { builder } = this;
    const bits = getIntegerType(access);
    let whole: Value = createConstant(bits, 0);
    for (const [shift, piece] of this.splitAccess(access)) {
      const loaded = builder.load("i32", piece);
      const widened = bits === "i64" ? builder.op("zext", loaded) : loaded;
      whole = builder.op("or", whole, builder.op("shl", widened, createConstant(bits, shift)));
    }
    return builder.buildOperation("bitcast", type, [whole]);
  }

  private store({ value, access }: Store): void {
    const { builder } = this;
    const bits = getIntegerType(access);
    const whole = builder.buildOperation("bitcast", bits, [this.value(value)]);
    for (const [shift, piece] of this.splitAccess(access)) {
      const shifted = builder.op("ushr", whole, createConstant(bits, shift));
      builder.store(piece, bits === "i64" ? builder.op("trunc", shifted) : shifted);
    }
  }

  private splitAccess(old: Access): [shift: number, piece: Access][] {
    const bytes = this.getAlignment(old) as Access["bytes"];
    return Array.from({ length: old.bytes / bytes }, (_, index) => {
      const address = this.builder.op("add", this.value(old.address), i32(index * bytes));
      return [index * bytes * 8, { ...old, address, bytes, align: bytes }];
    });
  }
}

function getIntegerType({ bytes }: Access): Type {
  return bytes === 8 ? "i64" : "i32";
}
