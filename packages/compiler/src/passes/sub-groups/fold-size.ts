import type { Instruction, Procedure } from "../../ir/nodes.ts";
import { i32 } from "../../ir/values.ts";
import { contains } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

const isSizeQuery = (instruction: Instruction): boolean =>
  instruction.kind === "subGroup" && instruction.opcode === "size";

/** Replaces `subGroup.size` by `size`. Kernels of different sizes share their callees, so lowering cannot. */
export function foldSubGroupSize(procedure: Procedure, size: number): Procedure {
  class SizeRewriter extends Rewriter {
    protected override instruction(old: Instruction): void {
      if (old.kind === "subGroup" && isSizeQuery(old)) this.values.set(old, i32(size));
      else super.instruction(old);
    }
  }
  return contains(procedure.body.instructions, isSizeQuery) ? new SizeRewriter().run(procedure) : procedure;
}
