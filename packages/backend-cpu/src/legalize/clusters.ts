/** Fast paths, behind a test at run time, for gathers and scatters of words whose lanes are predicted to be close. */
import { at } from "@ndrange/compiler";
import type { Cluster, Value } from "../vector-ir/nodes.ts";
import { getByteSize, type VectorType } from "../vector-ir/types.ts";
import { type GangAccess, offsetAddress } from "./addresses.ts";
import { getMaskType, type LegalizeContext, type Parts } from "./context.ts";
import { buildLegal } from "./expand.ts";
import { matchMask, testMask } from "./masks.ts";
import { extractLane } from "./parts.ts";

const wordSize = 4;

/** Whether any active lane of `values` has a bit outside `allowedBits`. */
function testExcessBits(context: LegalizeContext, values: Parts, mask: Parts | undefined, allowedBits: number): Value {
  const { builder, target } = context;
  const { type } = at(values, 0);
  const zero = builder.getConstant(type, 0);
  const masks = mask && matchMask(context, mask, type);
  const union = values
    .map((part, index) => (masks ? builder.select(at(masks, index), part, zero) : part))
    .reduce((all, part) => builder.apply("or", all, part));
  const excess = builder.apply("and", union, ~allowedBits);
  return builder.apply(
    "not",
    testMask(context, "allLanes", [buildLegal(context, "eq", getMaskType(target, type), [excess, zero])]),
  );
}

/** Permutes two vectors of memory for each part, if they hold all its active lanes. Otherwise calls `emitGather`. */
export function loadCluster(
  context: LegalizeContext,
  { base, displacement, mask }: GangAccess,
  type: VectorType,
  cluster: Cluster,
  emitGather: () => Parts,
): Parts {
  const { builder } = context;
  const size = getByteSize(type);
  const starts = base.map((part) =>
    builder.apply("add", extractLane(context, [part], 0), cluster === "around" ? -size : 0),
  );
  const offsets = base.map((part, index) => builder.apply("sub", part, builder.splat(at(starts, index), type.lanes)));
  const emitPermutes = (): Value[] =>
    starts.map((start, index) => {
      const windows = [0, size].map((distance): Value => {
        const address = offsetAddress(builder, { base: start, displacement, stride: wordSize }, distance);
        return builder.append({ kind: "load", type, address, bytes: wordSize });
      });
      return builder.build("permute", type, [...windows, builder.shift("ushr", at(offsets, index), 2)]);
    });
  return builder.buildIf(testExcessBits(context, offsets, mask, 2 * size - wordSize), emitGather, emitPermutes);
}

/** Calls `emitStore` with a contiguous access if the active lanes' words are consecutive, and otherwise with `access`. */
export function storeCluster(
  context: LegalizeContext,
  access: GangAccess,
  emitStore: (access: GangAccess) => void,
): void {
  const { builder } = context;
  const { lanes } = at(access.base, 0).type;
  const start = extractLane(context, access.base, 0);
  const differences = access.base.map((part, index) => {
    const steps = builder.getConstant(part.type, (lane) => wordSize * (index * lanes + lane));
    return builder.apply("sub", builder.apply("sub", part, steps), builder.splat(start, lanes));
  });
  const emitSide = (sideAccess: GangAccess) => (): Value[] => {
    emitStore(sideAccess);
    return [];
  };
  builder.buildIf(
    testExcessBits(context, differences, access.mask, 0),
    emitSide(access),
    emitSide({ ...access, base: [start], stride: wordSize }),
  );
}
