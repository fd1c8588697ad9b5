import { getWrittenAccess } from "../analysis/aliasing.ts";
import { buildObjectSize } from "../argument-buffer.ts";
import type { Builder } from "../ir/builder.ts";
import type { Check, Instruction, MemoryObject, Procedure, Value } from "../ir/nodes.ts";
import { i32 } from "../ir/values.ts";
import { Rewriter } from "./rewriter.ts";

/** Puts a bounds check before every write. `simplify` drops those that it can prove. */
export function checkStores(procedure: Procedure): Procedure {
  return new StoreChecker().run(procedure);
}

/** The message of the error with which a failed check ends a launch, on any device. */
export function formatCheckFailure({ message, location }: Check["failure"], kernelName: string): string {
  const prefix = location ? `${location.file}:${location.line}:${location.column}: ` : "";
  return `${prefix}${message}, in kernel '${kernelName}'`;
}

/** An access of `bytes` bytes lies inside `object` if its offset is below this value. */
export function emitAccessLimit(builder: Builder, object: MemoryObject, bytes: number): Value {
  const overhang = i32(bytes - 1);
  return builder.op("sub", builder.op("umax", buildObjectSize(builder, object), overhang), overhang);
}

class StoreChecker extends Rewriter {
  protected override instruction(old: Instruction): void {
    const access = getWrittenAccess(old);
    if (access?.object) {
      const { builder } = this;
      const { object, address, bytes, location } = access;
      const limit = emitAccessLimit(builder, object, bytes);
      const message = `store outside ${object.space} memory '${object.name}'`;
      builder.append({ kind: "check", value: this.value(address), limit, failure: { message, location } });
    }
    super.instruction(old);
  }
}
