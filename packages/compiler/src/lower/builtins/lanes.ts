/** The built-ins that select or reduce lanes. */

import { at } from "../../arrays.ts";
import { scalars } from "../../checker/types.ts";
import type { Value } from "../../ir/nodes.ts";
import { createConstant } from "../../ir/values.ts";
import { selectByTopBit } from "../conditionals.ts";
import { convertScalar, emitSignBitTest, getLaneScalar } from "../scalars.ts";
import type { BuiltinCall } from "./call.ts";

export function lowerSelect({ scope: { builder }, arguments: args }: BuiltinCall): Value[] {
  const ifClear = at(args, 0).lanes;
  const ifSet = at(args, 1).lanes;
  const mask = at(args, 2);
  if (mask.type.kind === "vector") return selectByTopBit(builder, mask.lanes, mask.type, ifSet, ifClear);
  const bits = at(mask.lanes, 0);
  return [builder.op("select", builder.op("ne", bits, createConstant(bits.type, 0)), at(ifSet, 0), at(ifClear, 0))];
}

export function lowerAnyOrAll({ scope: { builder }, name, arguments: args }: BuiltinCall): Value[] {
  const { type, lanes } = at(args, 0);
  const combined = lanes.reduce((a, b) => builder.op(name === "any" ? "or" : "and", a, b));
  return [convertScalar(builder, emitSignBitTest(builder, combined, getLaneScalar(type)), scalars.bool, scalars.int)];
}

export function lowerShuffle({ scope: { builder }, arguments: args }: BuiltinCall): Value[] {
  const sources = args.slice(0, -1).flatMap(({ lanes }) => lanes);
  return at(args, args.length - 1).lanes.map((index) => {
    if (index.kind === "constant") return at(sources, Number(BigInt(index.value) & BigInt(sources.length - 1)));
    // A tree on the index's bits, so that each bit that simplification knows halves the choices.
    let choices = sources;
    for (let bit = 1; bit < sources.length; bit *= 2) {
      const masked = builder.op("and", index, createConstant(index.type, bit));
      const isSet = builder.op("ne", masked, createConstant(index.type, 0));
      choices = choices.flatMap((even, position, all) =>
        position % 2 === 0 ? [builder.op("select", isSet, at(all, position + 1), even)] : [],
      );
    }
    return at(choices, 0);
  });
}
