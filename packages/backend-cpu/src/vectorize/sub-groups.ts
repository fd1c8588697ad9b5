/** Sub-group operations in a gang that is one sub-group. Its lanes run in lock step, so a barrier needs no code. */
import { at } from "@ndrange/compiler";
import type { Value as ScalarValue, SubGroupOperation } from "@ndrange/compiler/ir";
import { scratchHeader } from "../memory-map.ts";
import type { Value } from "../vector-ir/nodes.ts";
import { i32Type } from "../vector-ir/types.ts";
import type { Gang, Mask } from "./gang.ts";
import { findSourceLanes } from "./source-lanes.ts";

export function vectorizeSubGroupOperation(gang: Gang, operation: SubGroupOperation, mask: Mask): void {
  const { opcode, operands } = operation;
  if (opcode === "shuffle") {
    gang.define(operation, vectorizeShuffle(gang, at(operands, 0), at(operands, 1)));
  } else if (opcode === "ballot") {
    const votes = gang.restrict(mask, gang.getVector(at(operands, 0)));
    gang.define(operation, gang.builder.convert("maskToBits", i32Type, votes));
  }
}

/** The result is a scalar if `index` is uniform. */
function vectorizeShuffle(gang: Gang, value: ScalarValue, index: ScalarValue): Value {
  const { builder, lanes } = gang;
  const isUniform = gang.isUniform(index);
  const sourceLanes = findSourceLanes(index, lanes);
  if (sourceLanes && isUniform) return gang.getLane(value, at(sourceLanes, 0));
  const vector = gang.getVector(value);
  if (sourceLanes) return builder.shuffle(vector, vector, sourceLanes);

  const address = { base: gang.scratch, displacement: scratchHeader.results, stride: 4 };
  builder.append({ kind: "store", value: vector, address, bytes: 4 });
  const sources = isUniform ? gang.getLane(index, 0) : gang.getVector(index);
  const offsets = builder.shift("shl", builder.apply("and", sources, lanes - 1), 2);
  const base = builder.apply("add", offsets, isUniform ? gang.scratch : builder.splat(gang.scratch, lanes));
  return builder.append({ kind: "load", type: sources.type, address: { ...address, base, stride: 0 }, bytes: 4 });
}
