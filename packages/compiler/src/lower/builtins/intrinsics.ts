import { at } from "../../arrays.ts";
import type { FunctionSymbol } from "../../checker/typed-tree.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Value } from "../../ir/nodes.ts";
import { createAddress, getTypeSize } from "../../ir/values.ts";
import { findIntrinsic } from "../../library/intrinsics.ts";
import { getLaneType } from "../scalars.ts";

export function lowerIntrinsic(builder: Builder, callee: FunctionSymbol, operands: readonly Value[]): Value {
  const intrinsic = findIntrinsic(callee.name);
  if (!intrinsic) throw new Error(`The built-in library declares '${callee.name}' and does not define it`);
  if (intrinsic.kind === "object") return createAddress(intrinsic.object);
  if (intrinsic.kind === "subGroup") return builder.append({ ...intrinsic, type: "i32", operands });
  switch (intrinsic.kind) {
    case "operation":
      return builder.op(intrinsic.opcode, ...operands);
    case "atomic": {
      const type = getLaneType(callee.returnType);
      const bytes = getTypeSize(type);
      const access = { address: at(operands, 0), space: "generic", bytes, align: bytes } as const;
      return builder.buildAtomic(intrinsic.opcode, type, access, operands.slice(1));
    }
  }
}
